"""Stands in for the file of this name in UC Irvine's course."""

from enum import Enum


class Agent:
    """The base class of a student's `MyAI`."""

    Action = Enum("Action", "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB")
