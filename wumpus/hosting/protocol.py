"""The requests that `process.py` sends to `host.py`, and the lines that come back.

Requests are pickled. What comes back is only ever read as text or JSON.
"""

# A reply is one line. These characters start the lines that are not an action's letter.
FAILED = "!"  # then comes the cause
SLEEPS = "~"  # then come the seconds, and later another line
USED = "?"  # then comes, in JSON, one of the three kinds below and a path or a module's name
READ, WRITTEN, IMPORTED = "read", "written", "imported"
TAKES_TRIES = "tries"  # the reply to "load" if the agent learns from one try at a cave to the next
# These come only from an agent that is being debugged.
MARK = b"\0wumpus\0"  # goes before each of its lines, to tell them from what it prints
ENTRY = "+"  # then comes, in JSON, an entry of the transcript
STACK = "@"  # the same, for the entry that says where the agent was when its time ran out
REFUND = "-"  # then come the seconds that were spent on the transcript, and not by the agent
WANTS_INPUT = "<"  # the agent waits to be sent a line from the keyboard

DEBUGGED, INTERACTIVE = "debugged", "interactive"  # the host's modes; the second has a keyboard

Request = tuple[object, ...]  # a word that `Host` knows, and then its arguments
