"""The studio: one local page, with a Sketch, a Rules and a Feedback view of the Python API.

`server` listens and `guard` refuses strangers. Each view has a module that answers its requests,
and a script in `page` that holds its state. The scripts place what they are sent, and no more.
"""
