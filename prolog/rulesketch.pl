:- module(rulesketch, []).
:- reexport(rulesketch/shapes).
:- reexport(rulesketch/images).
