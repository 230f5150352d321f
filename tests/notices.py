"""Invented machine-written messages."""

import random

COMPANIES = ["Alder Mills", "Birch Paper", "Cedar Rail", "Dogwood Foods", "Elm Power", "Fir Tools", "Gum Shipping"]
PEOPLE = ["Ada Quill", "Boris van der Veen", "Cleo", "Dmitri Orlov Jr", "Eve Marsh", "Finn Reed", "Gia Lo"]
CITIES = ["Riga", "New York", "Rio de Janeiro", "Oslo", "Cape Town", "Lima"]
SHOPS = ["Ромашка", "Дом книги", "Кофе у моста", "Северный рынок", "Аптека Здоровье", "Хлебница"]


def dividend(number):
    return f"Qtly div {10 + number} cts vs {9 + number} cts prior\n  Pay April {1 + number % 28}\n  Record March 31"


def dividends(count=7, start=0, **fields):
    return [
        {"title": f"{COMPANIES[n % 7]} {n} sets payout", "text": dividend(n), "outlet": "Wire"} | fields
        for n in range(start, start + count)
    ]


def flights(count, seed=0):
    draw = random.Random(seed)
    return [
        f"Dear {PEOPLE[n % 7]}, your flight to {CITIES[n % 6]} departs at {draw.randrange(24)}:{10 + n % 50}."
        for n in range(count)
    ]


def purchases(count):
    return [
        f"Покупка {100 + n},50 руб. {SHOPS[n % 6]}. Карта *{4000 + n}. Доступно {9000 - n} руб." for n in range(count)
    ]


def codes(count, ending=""):
    return [f"Your code is {52_000 + 37 * n}. Do not share it with anyone.{ending}" for n in range(count)]
