:- module(rulesketch, []).
:- reexport(rulesketch/shapes).
