% Learnt by rulesketch from 4 examples; it gets 0 of them wrong.
% The first rule that fires decides. If none does, the class is the default below.
:- encoding(utf8).
:- create_prolog_flag(rulesketch_theory_format, 1, [type(term)]).
:- create_prolog_flag(rulesketch_default_class, meter, [type(term)]).

% [Rule 1] [Pos cover = 2 Neg cover = 0]
symbol(A,meter) :-
    has_element(A,B),
    has_element(A,C), inside(B,C).

% [Rule 2] [Pos cover = 2 Neg cover = 0]
symbol(A,'Größe 2') :-
    has_element(A,B),
    has_element(A,C), far(B,C).
