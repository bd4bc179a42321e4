:- use_module(library(rulesketch)).

:- begin_tests(learning).

facts('facts.pl') :-
    setup_call_cleanup(
        open('facts.pl', write, Out),
        format(Out, "pos(symbol(a)). neg(symbol(b)).
                     has_element(a, a1). has_element(a, a2). has_element(b, b1). has_element(b, b2).
                     inside(a1, a2). bigger(a2, a1).", []),
        close(Out)).

test(learns_rules_with_their_coverage, Clause-Positive-Negative-Default =@= Expected-1-0-neg) :-
    facts(File),
    learn_theory(File, [Rule], [default(Default)]),
    rule_clause(Rule, Clause),
    rule_coverage(Rule, Positive, Negative),
    Expected = (symbol(A) :- has_element(A, B), has_element(A, C), inside(B, C)).

test(priority_settles_a_tie, Chosen-Tied == bigger-inside) :-
    facts(File),
    learn_theory([File], [Rule], [priority([bigger]), upright(true), ties([[Tie]])]),
    rule_clause(Rule, (_ :- _, _, First)),
    rule_clause(Tie, (_ :- _, _, Second)),
    functor(First, Chosen, _),
    functor(Second, Tied, _).

test(classifies_with_a_file_or_with_rules) :-
    facts(File),
    learn_theory(File, Rules, [save('theory.pl')]),
    classification('theory.pl', File, Predictions, [accuracy(Accuracy)]),
    assertion(Predictions-Accuracy == [prediction(a, pos, [1]), prediction(b, neg, [])]-1.0),
    classification(Rules, File, Predictions).

test(classifies_with_plain_clauses, Classes == [nest, plain]) :-
    facts(File),
    Clause = (symbol(A, nest) :- has_element(A, B), inside(B, _)),
    setup_call_cleanup(open('bare.pl', write, Out),
                       format(Out, "has_element(a, a1). has_element(a, a2). inside(a1, a2).
                                    has_element(b, b1).", []),
                       close(Out)),
    classification([Clause], 'bare.pl', Predictions, [default(plain), accuracy(none)]),
    findall(Class, member(prediction(_, Class, _), Predictions), Classes),
    export_task(File, popper, task),
    assertion(exists_file('task/bias.pl')).

test(an_unknown_option, error(domain_error(learn_theory_option, noise(3)))) :-
    learn_theory('facts.pl', _, [noise(3)]).

test(a_missing_file, error(rulesketch(_))) :-
    learn_theory('missing.pl', _).

:- end_tests(learning).
