import pytest
from rich.cells import cell_len

from tests.render import reports
from tests.render.reports import entry, printed, report, topic
from thrice.render.terminal import print_report


def shown(subject, limit=20, **options):
    return printed(lambda console: print_report(subject, console, limit), **options)


def words(output):
    return " ".join(output.split())


def test_a_row_has_rank_name_counts_and_trend_then_id_and_state():
    lines = shown(reports.full()).splitlines()
    index = lines.index("1  Network call without a timeout    3     7%  high      ▁▁▁▁▁▁▁▁▁▁▅▁█")
    assert lines[index + 1] == "   missing-timeout · issue #41 open"


@pytest.mark.parametrize(
    "expected",
    [
        "waiting: 10 issues are open already",
        "naive-datetime · closed 2026-08-21 · Down, but not gone 9 of 20 (45%) reviewed PRs before the close",
        "-62.0 to -16.0 points (95% interval)",
        "Missing docstring 6 of 7 codex",
        "codex 45 2 120 70 9 41",
        "acme[bot] left 4 comments but is not trusted.",
    ],
)
def test_it_covers_states_effects_rejections_reviewers_and_health(expected):
    assert expected in words(shown(reports.full()))


def test_the_window_says_whether_it_ends_at_the_newest_round():
    assert "90 days, 2026-07-02 to 2026-09-30, ending at the newest round." in shown(report())
    assert "90 days, 2026-07-02 to 2026-09-30.\n" in shown(report(ends_at_newest_round=False))
    assert "No round is dated" in shown(report(entry(weekly=()), start=None, end=None, weeks=()))


@pytest.mark.parametrize("width", [60, 80, 100])
def test_long_and_wide_names_wrap_within_the_width(width):
    long = entry(
        topic(name="接続がタイムアウトしない " * 4 + "word " * 30), state="waiting", state_note="because " * 20
    )
    assert max(map(cell_len, shown(report(long), width=width).splitlines())) <= width


def test_the_longest_id_is_never_broken():
    longest = "a-" * 39 + "az"
    assert f"   {longest}\n" in shown(report(entry(topic(longest), state="open", **reports.issue(1))), width=50)


def test_piped_output_has_no_escape_codes_or_trailing_spaces():
    output = shown(reports.full())
    assert "\x1b" not in output
    assert " \n" not in output


def test_the_limit_says_how_many_more_there_are():
    busy = report(*reports.numbered(130), reports.below_threshold(topic("rare")))
    first = shown(busy)
    assert "topic-20\n" in first
    assert "topic-21" not in first
    assert "110 more recurring topics and 1 topic below the threshold" in first
    everything = shown(busy, limit=None)
    assert "topic-130" in everything
    assert "rare" in everything
    assert "--all" not in everything


def test_an_empty_archive_says_what_to_do_and_nothing_else():
    assert words(shown(reports.empty())) == (
        "There are no reviews in the archive yet. Add some with `thrice sync` or `thrice import`."
    )


def test_when_nothing_recurs_the_nearest_topics_are_shown():
    output = shown(report(reports.below_threshold(topic())))
    assert "Nothing recurs yet: no topic has come up on 3 or more PRs." in output
    assert "missing-timeout" in output


def test_clean_reviews_are_not_an_empty_archive():
    assert "every review in this window was clean" in shown(report(finding_count=0))


def test_a_vague_topic_says_why_it_ranks_low():
    assert "missing-timeout · loosely related" in shown(report(entry(topic(vague=True))))


def test_counting_rounds_shows_rounds():
    output = words(shown(report(entry(), count="rounds")))
    assert "in 3 or more rounds" in output
    assert "Rounds Share Severity By week 1 Network call without a timeout 4 7%" in output


def test_a_long_history_shows_its_last_weeks():
    output = shown(report(entry(weekly=(9,) * 13 + (0,) * 12 + (1,)), weeks=reports.WEEKS * 2))
    assert "Last 13 weeks" in output
    assert "  ▁▁▁▁▁▁▁▁▁▁▁▁█\n" in output


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_an_encoding_without_bars_gets_digits(encoding):
    output = shown(report(entry(topic(name="Don’t 閉じる 🚀"), weekly=(0,) * 10 + (1, 0, 12))), encoding=encoding)
    assert "..........1.+" in output
    assert "Don't ??? ?" in output


def test_half_a_surrogate_pair_does_not_crash():
    assert "broken ?" in shown(report(entry(topic(name="broken \ud83d"))))


@pytest.mark.parametrize("text", reports.HOSTILE)
def test_hostile_text_gives_no_command_or_control_code(text):
    output = shown(reports.hostile(text))
    assert reports.log_hazards(output) == []
    assert "javascript:alert(1)" not in output.splitlines()


def test_rich_markup_and_emoji_codes_are_shown_as_written():
    output = shown(report(entry(topic(name="[red]a[/] [/b] :smile:"))), force_terminal=True)
    assert "[red]a[/] [/b] :smile:" in output
