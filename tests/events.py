"""Fictional reports of a few events, each as (event, title, text). Some events look like each other."""

RIGA = (
    "riga",
    "Storm shuts Riga port",
    "A storm closed the port of Riga on Monday, leaving cargo ships waiting at anchor until the wind drops.",
)
GDANSK = (
    "gdansk",
    "Storm shuts Gdansk port",
    "A storm closed the port of Gdansk on Monday, leaving cargo ships waiting at anchor until the wind drops.",
)
ENGLISH = [
    RIGA,
    GDANSK,
    ("riga", "Ships wait off Riga", "Cargo ships are waiting outside Riga because the port is closed by the storm."),
    ("bank", "Central bank raises rate", "The central bank raised its key interest rate to fight inflation."),
    ("bank", "Key rate goes up", "Inflation has forced the central bank to raise the key rate again."),
    ("cup", "Tarnwick win the cup", "Tarnwick beat Kestmouth in the football cup final after extra time."),
    ("flu", "Flu closes schools", "Twelve schools have sent their pupils home after an outbreak of influenza."),
]
# They share their meaning with one above, but hardly a word.
PARAPHRASES = [
    ("flu", "Lessons cancelled as virus spreads", "A dozen classrooms stand empty since so many children fell ill."),
]
RUSSIAN = [
    (
        "riga",
        "Шторм закрыл порт Риги",
        "В понедельник из-за шторма закрыт порт Риги. Грузовые суда стоят на якоре и ждут, когда стихнет ветер.",
    ),
    (
        "gdansk",
        "Шторм закрыл порт Гданьска",
        "В понедельник из-за шторма закрыт порт Гданьска. Грузовые суда стоят на якоре и ждут, когда стихнет ветер.",
    ),
    ("bank", "Центробанк повысил ставку", "Центральный банк поднял ключевую ставку, чтобы сдержать инфляцию."),
    ("bridge", "Мост откроют весной", "Ремонт старого моста через реку закончат к весне, обещают строители."),
]
