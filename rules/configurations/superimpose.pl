% What Lamiroy and Ropers learnt of one symbol with their `superimpose` vocabulary (section 2.2.1).

symbol(A) :- has_element(A,B), type(B,circle), has_element(A,C), superimposed(C,B).
