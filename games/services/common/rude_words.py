"""Slurs and obscenities in English, Dutch and Frisian, for `rudeness`. The lists are model-written."""

# A word a line would make this file ten times as long.
# ruff: noqa: SIM905

# Refused wherever they stand in a word, because no ordinary name holds them.
ANYWHERE = """
    arsehole asshole bastard bellend bitch blowjob bollock bullshit buttplug clitoris cocksuck cumshot cunt dildo
    faggot fcuk fuck handjob hitler jerkoff jigaboo kukluxklan masturbat molester motherfuk nigga nigger orgasm
    paedophil pedophil penis phuck pornhub pornstar pussies pussy raghead rapist retard scrotum shemale siegheil
    testicle towelhead vagina wanker wetback whitepower whore
    aftrekken bosneger geitenneuker godverdom hoerenjong hoerenkind hoerenzoon kankerh kankerj kankerl kankerm
    klootzak kontgat kutwijf mongool neuken neuker pedofiel poepchinees roetmop spleetoog teringlijer tyfus verkracht
    zandneger
    earsgat ferkrachter gatslikker godferdom hoerebern hoerejong hoeresoan kloatsek kutwiif mongoal swartjoekel
""".split()

# Refused as a word, alone or with COMPANIONS: Cassandra, Yamashita and Kutay only contain one.
WORDS = """
    anal anus arse ass bollox boner boob boobies chink clit cock coon cum dyke fag fck fcking fuk fuker fuking fuq gook
    heil homo horny incest jizz kike kkk milf nazi negro paki pedo piss porn porno prick rape semen sex sexy shit shite
    shitter shitting shitty slut slutty spastic spaz sperm spic stfu tit titties titty tranny twat wank wanking
    anaal flikker geil hoer hoeren kak kanker kloten kont kut kutje lul lullen neger neuk nikker pijpen pik piemel
    schijt seks slet sperma stront teef tering tieten trut
    hoerke kloaten kutsje neuke skiter skyt sletsje
""".split()

# People's names and everyday words, which are rude only with COMPANIONS: Dick Bruna, but not Big Dick.
DOUBTFUL = "balls butt dick fanny knob nob reet willy".split()

# Given names that a list above holds, or that read like one of its words once accents, doubled letters and alphabets
# are ignored. They pass only in just this spelling, and without COMPANIONS: Kike García, but not k1ke or Dirty Kike.
GIVEN_NAMES = {"áss", "kike", "peedo", "semen", "тіт"}

# What insults are compounded with.
COMPANIONS = """
    bag big boy brain dip dirty dog dumb eat eater face fat filthy girl hat hate head hole horse huge jack kill king
    kiss lick licker little lord lover master my off piece smart stain suck sucker super ur wipe xx you your
    dikke gat grote hoofd jij joch jong kind kop lijer likker mijn stomme vieze vuile wijf zak zooi zuiger
    bern dyn grutte holle myn sek smoarge wiif
""".split()

# Ordinary names and words that the lists above would catch.
INNOCENT = [
    *"aarse acunto annus bonner dildora dildorova hommo penistone pussycat rappe scunthorpe snigger".split(),
    *"therapist uranus".split(),
    *("blue tit", "de cock", "del negro", "mac heil", "maine coon", "pussy cat", "pussy willow", "van dyke"),
]

SYMBOLS = "🖕卐"
