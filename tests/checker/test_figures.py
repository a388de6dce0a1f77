"""The figures that courses publish, any split's figure, and the slips that are named."""

import pytest

import id3lit
from id3lit.datasets import load
from id3lit.language.values import amount
from id3lit.working.sums import decimal
from tests.tables import course, quiet

# Li Hang's table 5.2 and example 8.2
LI_5_2 = {"x": list(range(1, 11)), "y": [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9.0]}
LI_8_2 = LI_5_2 | {"y": [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05]}
CUTS = [f"x <= {n}.5" for n in range(1, 10)]
# Saed Sayad's hours played
HOURS = load("play_tennis").iloc[:, :4].assign(Hours=[25, 30, 46, 45, 52, 23, 43, 35, 38, 46, 48, 52, 44, 30])
WEATHER, GINI = list(HOURS.columns[:4]), {"criterion": "gini"}
AGES = {"age": [22, 25, 28, 35, 41], "age group": list("aabbc"), "buys": list("nnyyn")}


def each(keys, *figures):
    return dict(zip(keys, figures, strict=True))


PUBLISHED = [
    (course("customers"), GINI, "remainders", {"Gender": 0.48, "Car": 0.1625, "Shirt": 0.491429}),
    (
        course("xyz_counts"),
        {"criterion": "error", "weights": "count"},
        "remainders",
        each("XYZ", 0.5, 0.4, 0.3),
    ),
    (
        course("buys_computer"),
        GINI,
        "remainders",
        {
            "income in {low, medium}": 0.442857,
            "income in {low, high}": 0.458333,
            "income in {medium, high}": 0.45,
            "age in {youth, senior}": 0.357143,
        },
    ),
    (course("employees_counts"), {"target": "status", "weights": "count"}, "entropy", 0.899031),
    (
        course("employees_counts"),
        {"target": "status", "weights": "count"},
        "gains",
        {"department": 0.048607, "age": 0.424735, "salary": 0.537518},
    ),
    (LI_5_2, {}, "squared_error", 27.632),
    (LI_5_2, {}, "squared_errors", {"x": 3.359, "x <= 5.5": 3.359, "x <= 5": 3.359}),
    (LI_8_2, {}, "squared_errors", each(CUTS, 15.72, 12.08, 8.37, 5.78, 3.91, 1.93, 8.01, 11.74, 15.74)),
    (LI_8_2, {}, "squared_errors", each(CUTS, 15.72, 12.07, 8.36, 5.78, 3.91, 1.93, 8.01, 11.73, 15.74)),
    (HOURS, {"criterion": "variance"}, "impurity", 86.882653),
    (HOURS, {"criterion": "deviation"}, "impurity", 9.321086),
    (HOURS, {"criterion": "variance"}, "gains", each(WEATHER, 19.571939, 7.305272, 4.903061, 3.367772)),
    (HOURS, {"criterion": "deviation"}, "gains", each(WEATHER, 1.66215, 0.479691, 0.272296, 0.282149)),
    (
        load("loan"),
        {"algorithm": "cart"},
        "remainders",
        {"年龄": 0.44, "有工作": 0.32, "有自己的房子": 0.266667, "有自己的房子 = 是": 0.27, "信贷情况": 0.32},
    ),
    (load("loan"), GINI, "remainders", {"年龄 = 青年": 0.44, "年龄 = 中年": 0.48, "年龄 = 老年": 0.44}),
    (load("loan"), GINI, "remainders", {"信贷情况=非常好": 0.36, "信贷情况=好": 0.47, "信贷情况=一般": 0.32}),
    (load("loan"), GINI, "gains", {"年龄 = 中年": 0}),
]


@quiet
@pytest.mark.parametrize(("table", "stated", "argument", "figures"), PUBLISHED)
def test_a_course_s_figures_are_right_and_others_are_not(table, stated, argument, figures):
    assert id3lit.check(table, **stated, **{argument: figures}).mistakes == []
    many = isinstance(figures, dict)
    wrong = {key: 1.2 * figure + 0.05 for key, figure in figures.items()} if many else 1.2 * figures
    assert len(id3lit.check(table, **stated, **{argument: wrong}).mistakes) == (len(figures) if many else 1)


@pytest.mark.parametrize(
    "key",
    ["age < 28", "age<28", " age  ≤ 26 ", "age >= 28", "age > 25", "age group = a", "age group in{b,c}"],
)
def test_a_split_may_be_spelt_in_any_way(key):
    """n n | y y n leaves 3/5 × 0.918 of 0.971, and its split information is 0.971."""
    assert id3lit.check(AGES, remainders={key: 0.551}, gains={key: 0.42}, gain_ratios={key: 0.433}).ok


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_feedback_quotes_the_students_own_key(lang):
    for asked in [
        {"gains": {"age < 28": 0.9}},
        {"at": {"age": "< 28"}, "entropy": 0.5, "gains": {"age": 0.5}},
    ]:
        said = str(id3lit.check(AGES, lang=lang, **asked))
        assert "age < 28" in said and "26.5" not in said


def test_splits_that_the_tree_would_not_make():
    assert id3lit.check(AGES, gains={"age <= 99": 0}, remainders={"age <= 99": 0.971}).ok
    assert id3lit.check(AGES, gains={"age < 28": 0.42}, min_branch_rows=3).ok
    assert id3lit.check(LI_5_2, squared_errors={"x <= 99": 27.632}).ok
    assert id3lit.check({"age": ["<=30", ">40", "35"], "y": list("nyy")}, gains={"age <=30": 0.918}).ok


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"gains": {"ages": 0}}, "'ages' is not a feature"),
        ({"gains": {"age group = z": 0}}, "'z' is not a value"),
        ({"gains": {"age < old": 0}}, "should be like"),
        ({"squared_error": 1}, "no squared error"),
    ],
)
def test_a_question_that_cannot_be_read(asked, message):
    with pytest.raises(ValueError, match=message):
        id3lit.check(AGES, **asked)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_wrong_squared_error_gets_the_working(lang):
    feedback = id3lit.check(LI_5_2, squared_error=2.763, squared_errors={"x": 0.336, "x < 3": 9}, lang=lang)
    assert feedback.mistakes == ["mean_for_sum", "mean_for_sum", "unknown"]
    assert "(4.5 - 6.618)" in str(feedback).replace("−", "-") and "= 3.359" in str(feedback)


@pytest.mark.parametrize("criterion", ["variance", "deviation"])
def test_a_squared_error_in_the_wrong_argument_is_sent_to_the_right_one(criterion):
    feedback = id3lit.check(LI_5_2, impurity=27.632, remainders={"x": 3.359}, criterion=criterion)
    assert feedback.mistakes == ["sum_for_mean"] * 2
    assert "squared_errors=" in str(feedback) and "decimal point" not in str(feedback)


@pytest.mark.parametrize(
    ("criterion", "whole", "left", "gain"),
    [("variance", 3.07, 0.42, 2.65), ("deviation", 1.752, 0.636, 1.116)],
)
def test_dividing_by_n_minus_one_is_named(criterion, whole, left, gain):
    """The whole has 27.632 / 9, and the halves have 1.058 / 4 and 2.301 / 4."""
    feedback = id3lit.check(
        LI_5_2, impurity=whole, remainders={"x": left}, gains={"x": gain}, criterion=criterion
    )
    assert feedback.mistakes == ["n_minus_one"] * 3


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (GINI | {"impurity": 0.541, "remainders": {"Outlook": 0.657}}, "gini_without_one"),
        (GINI | {"impurity": 0.94, "gains": {"Outlook": 0.247}}, "entropy_for_gini"),
        ({"entropy": 0.459, "gains": {"Outlook": 0.116}}, "gini_for_entropy"),
        ({"gain_ratios": {"Outlook": 1.577, "Temperature": 1.557}}, "split_information"),
        ({"entropy": 0.6511, "gains": {"Outlook": 0.1719}}, "unknown"),  # ln gives 0.6518 and 0.1710
    ],
)
def test_a_slip_is_named_if_it_fits_at_the_answers_own_places(tennis, asked, code, lang):
    assert id3lit.check(tennis, lang=lang, **asked).mistakes == [code] * 2


def test_an_answer_that_may_hide_a_slip_passes_and_another_place_is_asked_for(tennis):
    """Temperature gains 0.029, or 0.020 with natural logarithms."""
    for answer, asked in [("0.02", True), (0.029, False)]:
        feedback = id3lit.check(tennis, gains={"Temperature": answer})
        assert feedback.ok and ("one more place" in str(feedback)) == asked
    for answer in (0.020, "0.020"):
        assert id3lit.check(tennis, gains={"Temperature": answer}).mistakes == ["natural_log"]


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (612.5625, "612.563"),
        (612.5625 - 1e-12, "612.563"),
        (0.9 - 0.8975, "0.003"),
        (0.0625, "0.063"),
        (0.0624999, "0.062"),
    ],
)
def test_a_half_is_rounded_up(figure, text):
    assert decimal(figure) == amount(figure) == text and decimal(-figure) == f"-{text}"


def test_alpha_is_printed_as_it_was_given(tennis):
    said = str(id3lit.solution(tennis, alpha=0.0025))
    assert "× 0.0025" in said and "× 0.003" not in said
