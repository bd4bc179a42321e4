% The ten rules of Lamiroy and Ropers, section 4. The fourth and the fifth are the same there too.

symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), inside(C,B).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), near(B,C).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), superimposed(C,B).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), bigger(B,C).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), bigger(B,C).
symbol(A) :-
    has_element(A,B), type(B,ccblackthick), has_element(A,C), type(C,cornerse),
    has_element(A,D), e(D,C), inside(D,B).
symbol(A) :-
    has_element(A,B), type(B,ccblackthick), has_element(A,C), has_element(A,D),
    e(D,C), superimposed(D,B).
symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), e(B,C), type(C,cornerne).
symbol(A) :-
    has_element(A,B), type(B,ccblackthick), has_element(A,C), has_element(A,D),
    e(B,C), type(C,cornerse), inside(D,B).
symbol(A) :-
    has_element(A,B), type(B,ccblackthick), has_element(A,C), has_element(A,D),
    e(C,D), far(D,C), type(D,cornerse).
