import pytest

from thrice.topics.words import is_code, words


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
        ("出力タイムアウト未設定", ["出力", "未設", "設定", "タイムアウト"]),
        ("42 🙂 --", []),
    ],
)
def test_words_of_prose_code_and_other_scripts(text, expected):
    assert words(text) == expected


def test_identifiers_and_paths_are_code_even_without_backticks():
    code = ["`size", "max_size", "maxSize", "src/lib/io", "main.go"]
    assert [chunk for chunk in [*code, "Size,", "(read/write)", "SQL", "won't"] if is_code(chunk)] == code
