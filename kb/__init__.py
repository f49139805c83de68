from kb.errors import LogicError as LogicError
