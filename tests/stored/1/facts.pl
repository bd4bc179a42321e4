% rulesketch facts, format 1
:- dynamic shape/2.
:- dynamic ne/2.
:- dynamic n/2.
:- dynamic nw/2.
:- dynamic sw/2.
:- dynamic s/2.
:- dynamic se/2.
:- dynamic superimposed/2.
:- dynamic samesize/2.

pos(symbol(meter_1,meter)).
pos(symbol(meter_2,meter)).
pos(symbol(other_1,'Größe 2')).
pos(symbol(other_2,'Größe 2')).

has_element(meter_1,meter_1_a).
has_element(meter_1,meter_1_b).
has_element(meter_2,meter_2_a).
has_element(meter_2,meter_2_b).
has_element(other_1,other_1_a).
has_element(other_1,other_1_b).
has_element(other_2,other_2_a).
has_element(other_2,other_2_b).

type(meter_1_a,circle).
type(meter_1_b,cornerne).
type(meter_2_a,circle).
type(meter_2_b,ccblackthick).
type(other_1_a,circle).
type(other_1_b,cornerne).
type(other_2_a,circle).
type(other_2_b,ccblackthick).

colour(meter_1_a,red).
colour(meter_2_a,red).
colour(other_1_a,red).
colour(other_2_a,red).

confidence(meter_1_b,0.8).
confidence(meter_2_b,0.8).
confidence(other_1_b,0.8).
confidence(other_2_b,0.8).

e(meter_1_a,meter_1_b).
e(meter_2_b,meter_2_a).
e(other_1_a,other_1_b).
e(other_2_b,other_2_a).

w(meter_1_b,meter_1_a).
w(meter_2_a,meter_2_b).
w(other_1_b,other_1_a).
w(other_2_a,other_2_b).

inside(meter_1_b,meter_1_a).
inside(meter_2_b,meter_2_a).

near(meter_1_a,meter_1_b).
near(meter_1_b,meter_1_a).
near(meter_2_a,meter_2_b).
near(meter_2_b,meter_2_a).
near(other_1_a,other_1_b).
near(other_2_a,other_2_b).

far(other_1_b,other_1_a).
far(other_2_b,other_2_a).

bigger(meter_1_a,meter_1_b).
bigger(meter_2_a,meter_2_b).
bigger(other_1_a,other_1_b).
bigger(other_2_a,other_2_b).

smaller(meter_1_b,meter_1_a).
smaller(meter_2_b,meter_2_a).
smaller(other_1_b,other_1_a).
smaller(other_2_b,other_2_a).
