"""The code that runs in the user's interpreter, around the user's script.

It stands alone, works on Python 3.8 and PyPy, and imports next to nothing, so that a script finds
its interpreter as it would on a site.
"""
