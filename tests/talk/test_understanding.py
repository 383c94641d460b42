"""Sentences and what they mean, in both languages."""

import pytest

from tutee.talk.understanding import Intent, understand

KNOWN = ("coffee mug", "lime", "pointing left", "red cup", "blue cup", "Rubik's cube", "cup with handle")
CONOCIDOS = ("taza de café", "limón", "señalando izquierda", "vaso rojo", "vaso azul", "lápiz")


def thing(name, kind="teach", **fields):
    return Intent(kind, name, "objects", **fields)


def pose(name, kind="teach", **fields):
    return Intent(kind, name, "poses", **fields)


ENGLISH = {
    "This is my coffee mug.": thing("coffee mug"),
    "um, okay, so this is a ripe tomato, please": thing("ripe tomato"),
    "this is a watering can that i bought": thing("watering can"),
    "It\u2019s a long, thin brush lying on the desk.": thing("long thin brush"),
    "Look, this is a black and white cat!": thing("black and white cat"),
    "This is my iPhone, can you see it?": thing("iPhone"),
    "THIS IS A SPOON": thing("spoon"),
    "these are limes": Intent("teach", "lime"),
    "this is a green cup": thing("green cup"),
    "this is a mug": thing("mug"),
    "this is the cup with handle": thing("cup with handle"),
    "this is a fruit called a quince": thing("quince"),
    "I'm holding a box of matches": thing("box of matches"),
    "This is Teddy.": Intent("teach", "Teddy"),
    "this is victory": Intent("teach", "victory"),
    "this pose is called victory": pose("victory"),
    "this pose is called stop": pose("stop"),
    "this is thumbs up": pose("thumbs up"),
    "I'm pointing to my left": pose("pointing left"),
    "I'm pointing to my right": pose("pointing right"),
    "I'm standing up, looking to my right": pose("standing looking right"),
    "I am scratching my head": pose("scratching head"),
    "Would you like to learn a new object?": thing(None),
    "learn a new pose": pose(None),
    "What's this?": Intent("ask"),
    "what am I doing": pose(None, "ask"),
    "is this a mug?": thing("coffee mug", "ask"),
    "is this a cup": thing("cup", "ask"),
    "is it a lime": thing("lime", "ask"),
    "This is a lime?": thing("lime", "ask"),
    "am I pointing right?": pose("pointing right", "ask"),
    "No, it's a lime.": thing("lime", "no"),
    "no I said lemon": Intent("no", "lemon"),
    "no, it's corn": Intent("no", "corn"),
    "No, lime.": Intent("no", "lime"),
    "that's wrong, it's a bowl": thing("bowl", "no"),
    "that's not a cup": thing(None, "no", denied="cup"),
    "no that's not a mug": thing(None, "no", denied="coffee mug"),
    "that's not a cup, it's a bowl": thing("bowl", "no", denied="cup"),
    "it's a bowl, not a lime": thing("bowl", "no", denied="lime"),
    "I'm not pointing left, I'm waving": pose("waving", "no", denied="pointing left"),
    "yes, it's a lime": thing("lime", "yes"),
    "forget the mug": Intent("forget", "coffee mug"),
    "forget the cup": Intent("forget", "cup"),
    "forget pointing right": Intent("forget", "pointing right"),
    "delete the rubik's cube": Intent("forget", "Rubik's cube"),
    "forget this one": Intent("forget"),
    "call the mug a cup": Intent("rename", "coffee mug", new_name="cup"),
    "rename lime to key lime": Intent("rename", "lime", new_name="key lime"),
    "which poses do you know?": pose(None, "list"),
    "Hi, my name is Ann Lee.": Intent("teacher", "Ann Lee"),
    "mostly my right arm": Intent("limbs", limbs=("right arm",)),
}
SPANISH = {
    "Esto es mi taza de café.": thing("taza de café"),
    "mira esto es un tomate maduro que compré ayer": thing("tomate maduro"),
    "es un limon": thing("limón"),
    "estos son mis lápices": thing("lápiz"),
    "esto es victoria": Intent("teach", "victoria"),
    "esta postura se llama victoria": pose("victoria"),
    "Estoy señalando a mi izquierda": pose("señalando izquierda"),
    "estoy de pie, mirando a la derecha": pose("de pie mirando derecha"),
    "¿Quieres aprender un objeto nuevo?": thing(None),
    "¿Qué es esto?": Intent("ask"),
    "¿qué estoy haciendo?": pose(None, "ask"),
    "¿Es una taza?": thing("taza de café", "ask"),
    "No, es una lima.": thing("lima", "no"),
    "No, es un limón.": thing("limón", "no"),
    "no es un limón": thing(None, "no", denied="limón"),
    "eso no es una taza, es un cuenco": thing("cuenco", "no", denied="taza de café"),
    "no, he dicho lima": Intent("no", "lima"),
    "olvida la taza": Intent("forget", "taza de café"),
    "olvida el vaso": Intent("forget", "vaso"),
    "cambia el nombre del limón a lima": Intent("rename", "limón", new_name="lima"),
    "Me llamo María José": Intent("teacher", "María José"),
    "sobre todo el brazo derecho": Intent("limbs", limbs=("right arm",)),
}
BARE = {
    "en": {
        "yes": "Yes.|yeah sure|OK|that's right|correct|yes please|right",
        "no": "No.|nope|that is wrong|that's not right|no thanks|no, it's not|you made a mistake|no, that's too dark",
        "stop": "stop|Stop recording.|finish|that's enough|be quiet|could you please stop|no, stop",
        "start": "start recording|begin",
        "cancel": "never mind|forget it|I don't know|skip|no idea|cancel",
        "undo": "undo that|no, undo that",
        "list": "What do you know?",
        "repeat": "say that again|What?",
        "help": "help|what can I say",
        "other": "|...|call mom|it's too dark in here|I'm feeling hungry|I am going to the shop|bring me the lime"
        "|I'm looking for my keys|don't forget the lime|remove the lime from the table|delete my alarm|don't stop"
        "|this is a bad idea|this is ridiculous|it's raining|call it a day|this is taking forever|hello|thank you"
        "|is that right",
    },
    "es": {
        "yes": "Sí.|si|vale|eso es|correcto|claro que sí",
        "no": "No.|no, gracias|te equivocas|no es correcto|está mal",
        "stop": "para|deja de grabar|ya basta|cállate",
        "start": "empieza a grabar",
        "cancel": "no lo sé|olvídalo|da igual",
        "undo": "deshaz eso",
        "list": "¿Qué sabes?",
        "repeat": "repite, por favor",
        "help": "ayuda",
        "other": "es muy tarde|estoy cansado|esto es un desastre|llama a mamá"
        "|no olvides el limón|estoy buscando las llaves",
    },
}


@pytest.mark.parametrize(("text", "meant"), ENGLISH.items())
def test_english(text, meant):
    assert understand(text, known=KNOWN) == meant


@pytest.mark.parametrize(("text", "meant"), SPANISH.items())
def test_spanish(text, meant):
    assert understand(text, "es", known=CONOCIDOS) == meant


@pytest.mark.parametrize("expecting", [None, "name", "subject", "limbs"])
@pytest.mark.parametrize(("language", "kind"), [(language, kind) for language in BARE for kind in BARE[language]])
def test_sentences_without_a_name_keep_their_kind_whatever_was_asked(language, kind, expecting):
    texts = BARE[language][kind].split("|")
    found = {text: understand(text, language, known=KNOWN + CONOCIDOS, expecting=expecting) for text in texts}
    assert {text: intent for text, intent in found.items() if intent != Intent(kind)} == {}


@pytest.mark.parametrize(
    ("language", "expecting", "text", "meant"),
    [
        ("en", "name", "A lime.", thing("lime")),
        ("en", "name", "Lemon.", Intent("teach", "lemon")),
        ("en", "name", "it's corn", Intent("teach", "corn")),
        ("en", "name", "bus stop", Intent("teach", "bus stop")),
        ("en", "name", "pointing left", pose("pointing left")),
        ("en", "name", "I'm dabbing", pose("dabbing")),
        ("en", "name", "the weather is lovely at this time of year", Intent("other")),
        ("en", "name", "my sister is coming over later", Intent("other")),
        ("en", None, "a lime", Intent("other")),
        ("en", None, "this is a lovely view", Intent("other")),
        ("en", None, "that was a long walk", Intent("other")),
        ("en", None, "this is a pear it is not ripe", thing("pear")),
        ("en", None, "here's the thing", Intent("other")),
        ("en", None, "I am Ann", Intent("other")),
        ("en", "subject", "an object", Intent("subject", subject="objects")),
        ("en", "subject", "It's a pose.", Intent("subject", subject="poses")),
        ("en", "limbs", "not at all", Intent("limbs", rank=1)),
        ("en", "limbs", "not very important", Intent("limbs", rank=2)),
        ("en", "limbs", "very important", Intent("limbs", rank=5)),
        ("en", "limbs", "my head doesn't matter", Intent("limbs", limbs=("head",), rank=1)),
        ("en", "limbs", "both arms and the left foot", Intent("limbs", limbs=("arms", "left foot"))),
        ("en", "limbs", "the right hand, not the head", Intent("limbs", limbs=("right hand",))),
        ("en", None, "very important", Intent("other")),
        ("es", "name", "una lima", thing("lima")),
        ("es", "name", "Lima.", Intent("teach", "lima")),
        ("es", "subject", "es una postura", Intent("subject", subject="poses")),
        ("es", "limbs", "para nada", Intent("limbs", rank=1)),
        ("es", "limbs", "nada", Intent("limbs", rank=1)),
        ("es", "limbs", "la cabeza y la mano izquierda", Intent("limbs", limbs=("head", "left hand"))),
    ],
)
def test_answers(language, expecting, text, meant):
    assert understand(text, language, known=KNOWN, expecting=expecting) == meant
