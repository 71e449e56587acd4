import pytest

from thrice.topics.words import advice, after_title, is_code, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The error is never checked.", ["error", "never", "checked"]),
        ("It doesn’t close, and cannot retry", ["not", "close", "not", "retry"]),
        ("the caller's hard-coded value", ["caller", "hard", "coded", "value"]),
        ("`parseHTTPHeader(raw_text)`", ["parse", "http", "header", "raw", "text"]),
        ("an `unclosed span", ["unclosed", "span"]),
        ("Ошибка проглочена", ["ошибка", "проглочена"]),
        ("缺少超时", ["缺少", "少超", "超时"]),
        ("42 🙂 --", []),
    ],
)
def test_words_of_prose_code_and_other_scripts(text, expected):
    assert words(text) == expected


def test_identifiers_and_paths_are_code_even_without_backticks():
    code = ["`size", "max_size", "maxSize", "src/lib/io", "main.go"]
    assert [chunk for chunk in [*code, "Size,", "(read/write)", "SQL", "won't"] if is_code(chunk)] == code


def test_a_first_sentence_that_serves_as_title_is_not_counted_twice():
    assert after_title("It leaks…", "It leaks a socket.") == " a socket."
    assert after_title("Close it", "It leaks a socket.") == "It leaks a socket."


def test_advice_is_the_sentences_that_say_what_to_do():
    assert advice("It leaks. Use `conn.close()` here. Users wait; consider a pool") == [
        "Use `conn.close()` here",
        "consider a pool",
    ]
