:- use_module(library(plunit)).
:- use_module(library(rulesketch)).

:- begin_tests(images).

% A plain bitmap of a black box to the west of a smaller one.
write_boxes(File) :-
    setup_call_cleanup(
        open(File, write, Out),
        ( format(Out, "P1 90 40~n", []),
          forall(( between(1, 40, Y), between(1, 90, X) ),
                 ( inked(X, Y) -> format(Out, "1~n", []) ; format(Out, "0~n", []) ))
        ),
        close(Out)).

inked(X, Y) :- between(6, 35, X), between(6, 35, Y).
inked(X, Y) :- between(60, 75, X), between(13, 28, Y).

test(facts, [setup(write_boxes('boxes.pbm')), all(Image == ['boxes.pbm'])]) :-
    image_scene('boxes.pbm', Scene),
    scene_facts(Scene, Facts),
    member(shape(A, square), Facts),
    member(e(A, B), Facts),
    memberchk(shape(B, square), Facts),
    memberchk(bigger(A, B), Facts),
    memberchk(has_element(Image, A), Facts).

test(missing_file, error(rulesketch(python(_)))) :-
    image_scene("missing.png", _).

test(not_a_scene, error(type_error(scene, 'boxes.pbm'))) :-
    scene_facts('boxes.pbm', _).

test(unbound_file, error(instantiation_error)) :-
    image_scene(_, _).

:- end_tests(images).
