% Zendo, in the words of Popper's examples: a structure of coloured pyramids.

:- type(pyramid, polygon([0-40, 13-0, 26-40])).
:- elements(piece, pyramid).

:- attribute(pyramid, colour, [red, green, blue]).
:- attribute(pyramid, orientation, [upright, lhs, rhs, strange]).
:- attribute(pyramid, size, [5, 2, 8, 4, 6, 1, 9, 3, 7, 0, 10]).
:- attribute(pyramid, coord1, between(0, 10)).
:- attribute(pyramid, coord2, between(0, 10)).

:- region(pyramid, [orientation = lhs], polygon([0-13, 40-0, 40-26])).
:- region(pyramid, [orientation = rhs], polygon([0-0, 40-13, 0-26])).
:- region(pyramid, [orientation = strange], polygon([0-10, 24-0, 28-42])).
:- scale(pyramid, size, 0.6, 1.6).

small(Size)  :- member(Size, [2, 1, 3, 0]).
medium(Size) :- member(Size, [5, 4, 6]).
large(Size)  :- member(Size, [8, 9, 7, 10]).

contact(A, B) :- touching(A, B).
