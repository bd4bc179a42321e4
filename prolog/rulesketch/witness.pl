:- module(rulesketch_witness,
          [ rule_witness/4,             % +Rule, +Scene, -Bindings, -Failed
            broken_literals/4           % +Rule, +Scene, +Bindings, -Broken
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/2]).
:- use_module(library(lists), [append/3, member/2, reverse/2, select/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(goals).
:- use_module(prove).
:- use_module(satisfy).
:- use_module(world).

/** <module> Why a rule accepts an image, or how nearly it does

Bindings are Name-Element. Failed and Broken are demands, Place-Goal, with their variables bound.
*/

%!  rule_witness(+Rule, +Scene, -Bindings, -Failed) is det.
%
%   Failed is empty if the rule holds. Else it is one literal where dropping one is enough, and
%   otherwise those that cannot be added to the ones before them.

rule_witness(Rule0, Scene, Bindings, Failed) :-
    on_scene(Rule0, Scene, Rule, Demands, World),
    listings(Demands, Listings),
    reverse(Demands, Backwards),
    (   met(Demands, World)
    ->  Failed = []
    ;   select(Dropped, Backwards, Others),
        Dropped \= _-has(_, _),
        append(Others, Listings, Rest),
        met(Rest, World)
    ->  Failed = [Dropped]
    ;   foldl(if_possible(World), Demands, [], Kept),
        ignore(( append(Kept, Listings, Rest), met(Rest, World) ; met(Kept, World) )),
        exclude(among(Kept), Demands, Failed)
    ),
    convlist(element_binding(World), Rule.names, Bindings).

on_scene(Rule0, Scene, Rule, Demands, World) :-
    copy_term(Rule0, Rule),
    rule_task(Rule, _{}, Own, Task),
    world(Scene, World),
    world_image(World, Name),
    rule_image(Rule, Task.goals, Image),
    ( Image = Name -> Demands = Own ; Demands = [0-eq(Image, Name)|Own] ).

met(Demands, World) :-
    pairs_values(Demands, Goals),
    prove(Goals, World, true(_)).

if_possible(World, Demand, Kept0, Kept) :-
    ( \+ \+ met([Demand|Kept0], World) -> Kept = [Demand|Kept0] ; Kept = Kept0 ).

among(Demands, Place-_) :-
    memberchk(Place-_, Demands).

element_binding(World, Name=Value, Name-Value) :-
    atom(Value),
    holds(has(_, Value), World).

%!  broken_literals(+Rule, +Scene, +Bindings, -Broken) is det.
%
%   Broken fail when each variable is the element that Bindings gives it, or else that of its name.

broken_literals(Rule0, Scene, Bindings, Broken) :-
    copy_term(Rule0, Rule),
    rule_task(Rule, _{}, Demands, _),
    world(Scene, World),
    maplist(bind(Bindings, World), Rule.names),
    failing(Demands, World, Broken).

bind(Bindings, World, Name=Variable) :-
    ( memberchk(Name-Element, Bindings) -> true ; Element = Name ),
    ( holds(has(_, Element), World) -> Variable = Element ; true ).

failing([], _, []).
failing([Demand|Demands], World, Broken) :-
    ( met([Demand], World) -> Broken = More ; Broken = [Demand|More] ),
    failing(Demands, World, More).
