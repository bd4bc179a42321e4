% Kandinsky patterns: red, blue and yellow circles, squares and triangles.
% The types keep the names that `describe` gives them, so these rules run on real images too.

:- type(circle, disc).
:- type(quadrilateral, outline([0-0, 1-0, 1-1, 0-1])).
:- type(triangle, outline([0-0.866, 0.5-0, 1-0.866])).
:- elements(contains).
:- attribute(_, colour, [red, blue, yellow]).

:- glyph(_, [colour = [red, blue, yellow]], region).

in(Object, Image)       :- contains(Image, Object).
color(Object, Colour)   :- colour(Object, Colour).

shape(Object, circle)   :- type(Object, circle).
shape(Object, square)   :- type(Object, quadrilateral).
shape(Object, triangle) :- type(Object, triangle).
square(Object)          :- shape(Object, square).

same_shape(A, B)        :- type(A, Type), type(B, Type), A \= B.
same_colour(A, B)       :- colour(A, Colour), colour(B, Colour), A \= B.
different_shape(A, B)   :- type(A, One), type(B, Other), One \= Other.
different_colour(A, B)  :- colour(A, One), colour(B, Other), One \= Other.
same_shape_pair(A, B)   :- same_shape(A, B).
same_color_pair(A, B)   :- same_colour(A, B).
diff_shape_pair(A, B)   :- different_shape(A, B).
diff_color_pair(A, B)   :- different_colour(A, B).
closeby(A, B)           :- near(A, B).
