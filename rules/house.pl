% Rules over rough figures. shape/2 holds of a figure's class and of every class that includes it.

% A roof over a wall that has a window.
house(Image) :-
    has_element(Image, Wall), shape(Wall, rectangle),
    n(Wall, Roof), shape(Roof, isosceles_triangle), near(Wall, Roof),
    inside(Window, Wall), shape(Window, square).

% A flowchart's decision, which leads down to a step.
decision(Image) :-
    has_element(Image, Test), shape(Test, diamond),
    s(Test, Step), shape(Step, rectangle), \+ shape(Step, square), far(Test, Step).
