:- module(rulesketch_messages,
          [ user_error_text/2           % +Error, -Text
          ]).

/** <module> The wording of errors and of reasons

An error that a user can mend is error(rulesketch(Cause), _).
*/

:- multifile prolog:error_message//1, cause//1.

%!  user_error_text(+Error, -Text:string) is semidet.

user_error_text(error(rulesketch(Cause), _), Text) :-
    phrase(cause(Cause), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n", [Text]).

prolog:error_message(rulesketch(Cause)) -->
    cause(Cause).

cause(python(Text)) -->
    [ '~w'-[Text] ].
cause(at(Source, Line, Cause)) -->
    [ '~w:~d: '-[Source, Line] ], cause(Cause).
cause(in(Source, Cause)) -->
    [ '~w: '-[Source] ], cause(Cause).
