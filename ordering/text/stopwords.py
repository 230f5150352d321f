"""Function words, which IDF cannot discount in a rubric of a few texts.

Packaged lists also drop words that carry news, such as "interest" and "россия".
"""

ENGLISH = """
    a about after all also am an and any are as at be because been before being between both but by can could d did do
    does don down during each few for from get got had has have having he her here him his how i if in into is it its
    just like ll m made make many may me might more most mr much must my no nor not now of off on once one only or other
    our out over own re s said same say says she should so some still such t than that the their them then there these
    they this those through to told too two under until up ve very was we were what when where which while who why
    will with would you your
"""
RUSSIAN = """
    а без более будет будут бы был была были было быть в вам вас ведь весь во вот все всего всех вы где да даже для до
    его ее ей ему если есть еще же за здесь и из или им их к как ко когда которая которого которое которой котором
    которую которые который которым которых кто ли либо лишь между меня мне могут может можно мы на над нам нас не него
    нее ней нем нет ни ним них ничего но ну о об один однако около он она они оно от очень по под пока после потом
    потому поэтому при про ранее с свое своего своей своем свои своим своих свой свою себе себя со так такие также таким
    таких такой там те тем тех то того тоже только том тот тут у уже чего чем через что чтобы эта эти этим этих это
    этого этой этом этому этот эту я
"""
STOP_WORDS = frozenset([*ENGLISH.split(), *RUSSIAN.split()])
