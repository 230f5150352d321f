"""How the API pages its lists."""

from ninja import Field
from ninja.pagination import LimitOffsetPagination


class Paging(LimitOffsetPagination):
    class Input(LimitOffsetPagination.Input):
        limit: int = Field(100, ge=1, le=1000)
        offset: int = Field(0, ge=0, lt=2**31)  # a database takes no offset of any size
