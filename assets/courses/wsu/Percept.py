"""Stands in for the file of this name in Washington State's course."""


class Percept:
    """Five flags, which are false at first."""

    stench = breeze = glitter = bump = scream = False

    def set_percept(self, stench, breeze, glitter, bump, scream):
        vars(self).update(stench=stench, breeze=breeze, glitter=glitter, bump=bump, scream=scream)

    def __str__(self):
        return str(vars(self))
