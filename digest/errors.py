class Refusal(Exception):
    """Something that cannot be done as asked. The message is for the user, and trying again will not help."""


class Conflict(Refusal):
    """Someone else changed the same thing first."""
