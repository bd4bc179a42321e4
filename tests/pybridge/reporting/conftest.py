import pytest

from sketches import arc, box, sketch

THEORY = """
:- create_prolog_flag(rulesketch_default_class, plate, [type(term)]).
symbol(A,eye) :-
    has_element(A,B), type(B,circle), has_element(A,C), type(C,ccblackthick), inside(C,B).
symbol(A,ring) :- has_element(A,B), type(B,circle).
"""


def _ring(*blocks):
    return sketch(arc(80 + 120j, 60), solids=[(box(at, 36, 36), "black") for at in blocks])


@pytest.fixture
def symbols(tmp_path):
    """`theory.pl` and `symbols/`. One eye has its pupil outside, so it is taken for a ring."""
    images = {
        "eye/a.png": _ring(80 + 120j),
        "eye/b.png": _ring(90 + 110j),
        "eye/astray.png": _ring(200 + 120j),
        "ring/c.png": _ring(),
        "plate/d.png": sketch(solids=[(box(120 + 120j, 90, 50), "black")]),
    }
    for name, image in images.items():
        (tmp_path / "symbols" / name).parent.mkdir(parents=True, exist_ok=True)
        image.save(tmp_path / "symbols" / name)
    (tmp_path / "theory.pl").write_text(THEORY)
    return tmp_path / "theory.pl", tmp_path / "symbols"


@pytest.fixture
def facts(tmp_path):
    """`east.pl` accepts `yes` and `odd` of `facts.pl`."""
    (tmp_path / "east.pl").write_text(
        "symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), e(B,C)."
    )
    lines = ["pos(symbol(yes)). pos(symbol(missed)). neg(symbol(no)). neg(symbol(odd))."]
    for image, relation in [("yes", "e"), ("missed", "n"), ("no", "s"), ("odd", "e")]:
        ring, other = f"{image}_1", f"{image}_2"
        lines.append(f"has_element({image},{ring}). has_element({image},{other}).")
        lines.append(f"type({ring},circle). {relation}({ring},{other}).")
    (tmp_path / "facts.pl").write_text("\n".join(lines))
    return tmp_path / "east.pl", tmp_path / "facts.pl"
