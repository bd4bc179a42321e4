:- use_module(library(plunit)).
:- use_module(library(rulesketch)).

:- begin_tests(report).

write_text(File, Text) :-
    setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).

says(File, Part) :-
    read_file_to_string(File, Page, [encoding(utf8)]),
    once(sub_string(Page, _, _, _, Part)).

test(clauses) :-
    save_report([(s(A) :- has_element(A, B), e(B, C), w(B, C))], 'a.html', [title('Mine')]),
    says('a.html', "<h1>Mine</h1>"),
    says('a.html', "No image can satisfy this rule").

test(file_with_facts) :-
    write_text('t.pl', 'symbol(A) :- has_element(A,B), type(B,circle).'),
    write_text('f.pl', 'pos(symbol(a)). pos(symbol(b)).
                        has_element(a,x). type(x,circle). has_element(b,y).'),
    save_report('t.pl', "b.html", [images('f.pl'), count(1)]),
    says('b.html', "50.0% accuracy").

test(vocabulary) :-
    write_text('trains.pl', 'eastbound(A) :- has_car(A,B), short(B).'),
    save_report('trains.pl', 'c.html', [vocabulary(trains)]),
    \+ says('c.html', "no known geometry").

test(not_a_page, error(rulesketch(python(_)))) :-
    save_report([], 'theory.pl', []).

test(bad_count, error(type_error(positive_integer, 0))) :-
    save_report([], 'd.html', [count(0)]).

:- end_tests(report).
