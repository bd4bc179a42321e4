% rulesketch feedback, format 1
:- dynamic shape/2.
:- dynamic ne/2.
:- dynamic n/2.
:- dynamic nw/2.
:- dynamic sw/2.
:- dynamic s/2.
:- dynamic se/2.
:- dynamic superimposed/2.
:- dynamic samesize/2.

pos(symbol(x,meter)).
neg(symbol(y,meter)).

has_element(x,x_a).
has_element(x,x_b).
has_element(y,y_a).
has_element(y,y_b).

type(x_a,circle).
type(x_b,cornersw).
type(y_a,circle).
type(y_b,cornersw).

colour(x_a,red).
colour(y_a,red).

confidence(x_b,0.8).
confidence(y_b,0.8).

e(x_a,x_b).
e(y_a,y_b).

w(x_b,x_a).
w(y_b,y_a).

inside(x_b,x_a).

near(x_a,x_b).
near(x_b,x_a).

far(y_a,y_b).
far(y_b,y_a).

bigger(x_a,x_b).
bigger(y_a,y_b).

smaller(x_b,x_a).
smaller(y_b,y_a).
