:- module(rulesketch, []).
