:- module(rulesketch, []).
:- reexport(rulesketch/theory, except([text_theory/3])).
:- reexport(rulesketch/rule, [rule_clause/2, rule_coverage/3]).
:- reexport(rulesketch/draw, [rule_drawing/3, rule_picture/3]).
:- reexport(rulesketch/english, [rule_english/2]).
:- reexport(rulesketch/pictures, [picture_elements/2, picture_scene/2, save_picture/2]).
:- reexport(rulesketch/compare, except([subsumed/2])).
:- reexport(rulesketch/findings, [theory_findings/2]).
:- reexport(rulesketch/witness, [rule_accepts/2, rule_witness/3]).
:- reexport(rulesketch/shapes).
:- reexport(rulesketch/images).
:- reexport(rulesketch/learning).
:- reexport(rulesketch/report).
