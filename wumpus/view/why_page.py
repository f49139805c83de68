def question_box(pen, state, area):
    pass


def write(page, state):
    pass
