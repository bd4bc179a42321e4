import pytest

from rulesketch import Element, InputError, Scene, classify, parse


def scene(*kinds):
    elements = (Element(kind, kind, 50 * n, 0, 16, 16) for n, kind in enumerate(kinds))
    return Scene(tuple(elements), " ".join(kinds))


IMAGES = [scene("circle"), scene("coil"), scene("circle", "coil"), scene("zigzag")]
CIRCLE, COIL = (f"has_element(A,B), type(B,{kind})" for kind in ("circle", "coil"))
TWO = f"symbol(A,lamp) :- {CIRCLE}. symbol(A,choke) :- {COIL}."


@pytest.mark.parametrize(
    "text, expected",
    [
        (f"symbol(A) :- {CIRCLE}.", [True, False, True, False]),
        (TWO, ["lamp", "choke", "lamp", None]),
        (f"lamp(A) :- {CIRCLE}. choke(A) :- {COIL}.", ["lamp", "choke", "lamp", None]),
        (f"inv1(A) :- {COIL}. f(A) :- inv1(A), {CIRCLE.replace('B', 'C')}.", [0, 0, 1, 0]),
        (
            "symbol(A,Kind) :- has_element(A,B), type(B,Kind).",
            ["circle", "coil", "circle", "zigzag"],
        ),
        ("symbol(V0,V1) :- class_lamp(V1), has_element(V0,V2), circle(V2).", ["lamp", None] * 2),
        ("symbol(coil).", [False, True, False, False]),
    ],
)
def test_any_style_of_theory_runs(text, expected):
    assert [one.predicted for one in classify(parse(text), IMAGES).predictions] == expected


def test_the_result_says_what_fired_and_what_was_wrong():
    theory = parse(":- create_prolog_flag(rulesketch_default_class, other, []).\n" + TWO)
    result = classify(theory, IMAGES, ["lamp", "choke", "choke", "other"])
    assert [one.fired for one in result.predictions] == [(0,), (1,), (0, 1), ()]
    assert [one.rule for one in result.predictions] == [theory[0], theory[1], theory[0], None]
    assert result.accuracy == 0.75
    assert [one.image for one in result.mistakes] == ["circle coil"]
    assert result.confusion["choke"] == {"choke": 1, "lamp": 1, "other": 0}


@pytest.mark.parametrize(
    "text, labels, accuracy",
    [
        (f"symbol(A) :- {CIRCLE}.", ["true", "false", "true", "true"], 0.75),
        (f"lamp(A) :- {CIRCLE}.", ["lamp", "choke", "lamp", "other"], 1),
        (f"symbol(A,7) :- {CIRCLE}. symbol(_,8).", ["7", "8", "7", "8"], 1),
        (f"symbol(A,yes) :- {CIRCLE}. symbol(_,no).", [True, False, True, False], 1),
        (f"symbol(A) :- {CIRCLE}.", ["lamp", "choke", "lamp", "other"], None),
        (TWO, ["monday", "monday", "tuesday", "tuesday"], None),
        (TWO, [None] * 4, None),
    ],
)
def test_labels_are_matched_to_the_theorys_classes(text, labels, accuracy):
    result = classify(parse(text), IMAGES, labels)
    assert result.accuracy == accuracy
    assert bool(result.notes) == (accuracy is None and any(labels))


def test_a_limit_is_unknown_and_never_false():
    result = classify(parse("symbol(A) :- loop(A). loop(A) :- loop(A)."), IMAGES[:1])
    assert (result.predictions[0].unknown, result.predictions[0].fired) == ((0,), ())
    assert "reached a limit" in result.notes[0]


@pytest.mark.parametrize(
    "text, cause",
    [
        (":- create_prolog_flag(rulesketch_theory_format, 2, []).\n" + TWO, "newer rulesketch"),
        ("between(A,B,C) :- e(A,B), e(B,C).", "no rule about an image"),
    ],
)
def test_a_theory_that_cannot_classify_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        classify(parse(text), IMAGES)
