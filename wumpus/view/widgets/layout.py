"""Laying out by cutting strips off a rectangle. Each cut leaves the rectangle smaller."""

from pygame import FRect

GAP = 8  # points between one strip and the next


def cut_top(area: FRect, height: float) -> FRect:
    strip = FRect(area.x, area.y, area.w, height)
    area.update(area.x, strip.bottom + GAP, area.w, area.h - height - GAP)
    return strip


def cut_bottom(area: FRect, height: float) -> FRect:
    area.h -= height + GAP
    return FRect(area.x, area.bottom + GAP, area.w, height)


def cut_left(area: FRect, width: float) -> FRect:
    strip = FRect(area.x, area.y, width, area.h)
    area.update(strip.right + GAP, area.y, area.w - width - GAP, area.h)
    return strip


def cut_right(area: FRect, width: float) -> FRect:
    area.w -= width + GAP
    return FRect(area.right + GAP, area.y, width, area.h)
