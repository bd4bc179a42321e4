:- module(rulesketch, []).
:- reexport(rulesketch/theory, [load_theory/2, parse_theory/2]).
:- reexport(rulesketch/rule, [rule_clause/2, rule_coverage/3]).
:- reexport(rulesketch/draw).
:- reexport(rulesketch/english, [rule_english/2]).
:- reexport(rulesketch/pictures, except([found_picture/4])).
:- reexport(rulesketch/shapes).
:- reexport(rulesketch/images).
