:- module(rulesketch_types,
          [ element_type/3,             % ?Type, ?Region, ?Noun
            colour_name/1               % ?Colour
          ]).

/** <module> The types and colours of elements

    ?- element_type(cornerne, Region, Noun).
    Region = fixed(16), Noun = "north-east corner".
*/

%!  element_type(?Type, ?Region, ?Noun) is nondet.
%
%   Region is what a drawn element of Type fills:
%
%     - `disc` or `box`, of any size;
%     - fixed(Side), a square box;
%     - outline(Points), the hull of a list of X-Y, y down, at any scale;
%     - figure(Class), a figure that the classifier puts in Class or in a class within it.

element_type(circle,        disc,                  "circle").
element_type(ccblackthick,  box,                   "thick black component").
element_type(extremity,     fixed(1),              "loose end").
element_type(cornerne,      fixed(16),             "north-east corner").
element_type(cornernw,      fixed(16),             "north-west corner").
element_type(cornerse,      fixed(16),             "south-east corner").
element_type(cornersw,      fixed(16),             "south-west corner").
element_type(quadrilateral, figure(quadrilateral), "quadrilateral").
element_type(triangle,      figure(triangle),      "triangle").
element_type(polygon,       figure(polygon),       "polygon").
element_type(ellipse,       figure(ellipse),       "ellipse").

%!  colour_name(?Colour) is nondet.
%
%   The values of colour/2.

colour_name(Colour) :-
    member(Colour, [red, blue, yellow, green, orange, purple, black, grey, white]).
