"""How live text states each fact. The patterns read masked text: `@` is a person and `#` a team."""

# ruff: noqa: E501
import re

from touchline.match.event_types import ATTEMPTS, CARDS, DEFENDING, DELIVERIES, GOALS, OFFENCES

_STRIKE = r"(?:shot|effort|strike|header|drive|volley|attempt|finish|chip|lob|hit|kick|ball|it|penalty)"
_NET = r"(?:net|goal|target)"
_IN_CORNER = r"(?:top|bottom|far|near)(?: (?:left|right))?(?:-hand)? corner"
_GOOD = "lovely|beautiful|fine|nice|sweet|wonderful|superb|brilliant|quality|good|great|clever|excellent|delightful"
_BALL = r"(?:[\w-]+ ){0,2}(?:pass|cross|ball|corner|free kick|delivery)"
_GREAT = (
    "superb|great|brilliant|amazing|wonderful|fabulous|magnificent|fantastic|stunning|excellent|fine"
    "|remarkable|exquisite|terrific|astonishing|miraculous|incredible"
)


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])")


# In order: the first that matches is the type of an imported line. A generated line must match its own.
TYPES = {
    kind: _compile(pattern)
    for kind, pattern in {
        "added_time": r"(?:added|stoppage|additional)[ -](?:time|min)|minutes? (?:\w+ ){0,2}added",
        "substitution": r"sub(?:s?t?)?itut\w+|subsitution|replac\w+|com(?:es?|ing) on(?:to the pitch)? (?:for|in|as)"
        r"|@ (?:is |has come )?on for|@ in, @ out|^@ for @|makes? way|brought on|(?:a|the) change|@ comes (?:on|off)"
        r"(?! (?:his|her|the) line)|brings? on|takes? off|taken off|withdraw\w*",
        "second_yellow": r"second (?:yellow|booking|caution)|yellow.*second one|booked (?:again|for a second time)",
        "red_card": r"red card|straight red|(?:sees|shown) red|sent[ -]off|sending-off|early bath",
        "yellow_card": r"(?<!no )(?:yellow(?:-carded|-coloured)?|booked|booking|caution(?:ed)?)|into the (?:referee's )?book|books|to book",
        "own_goal": r"own[ -](?:goal|net)|past \w+ own goalkeeper",
        "offside": r"offside(?! line| trap and (?:gets|is through))|flag (?:goes )?up against",
        "goal": rf"(?:^|[.!] |it's a |what a |fantastic |lucky |to a )go+al(?! kick)|scores|(?<!been )scored|converts"
        rf"|(?:into|inside|finds|is in) the (?:back|roof) of the net|into (?:the|an) (?:empty )?net|equalis\w+"
        rf"|(?:into|inside) the (?:{_IN_CORNER}|(?:left|right) post(?<!keeper inside the left post)(?<!keeper inside the right post)|(?:middle|left side|right side) of the {_NET})"
        rf"|(?:it|ball|penalty|header) home|finds? the net|fired past|# score|buries|went in"
        rf"|(?:it's|it|now|is|to) \d\d?[:-]\d|(?:header|shot|drive) past the goalkeeper|^.*[.!] \d\d?[:-]\d",
        "period_end": r"half-time|full-time|final whistle|end of (?:the |extra)[\w -]*(?:half|match|game|period|time|shoot-out)"
        r"|(?:half|period|shoot-out|game|match|extra time)(?: of [\w' ]+)? (?:has (?:just )?(?:finished|ended)|is over|ends|comes to an end)"
        r"(?! for)|(?:ends|ended) (?:this|the) (?:first half|second half|match|game|period)",
        "kickoff": r"kick-off|kicks? off|under ?way|start (?:of )?the (?:first|second) half|half has (?:just )?started",
        "penalty": r"penalty(?! (?:area|box|spot))|spot[ -]kick|(?<!rebound )from the (?:penalty )?spot|penalty spot to take",
        "foul": r"foul(?:s|ed|ing)?|handball|handles|penalised|infringement|dangerous play|trips?|tripping"
        r"|(?:rough|ugly|bad|reckless|clumsy|aggressive|unfair|late|heavy|hard) (?:challenge|tackle)|opponents? down|holding \w+ opponent|unfair|aggressive in|whistles? for"
        r"|blows? for|blows (?:his|the) whistle after|forceful|clattered|gives? away a free kick",
        "injury": r"injur\w+|treatment|medical|physio|knock(?! \w+ ball)|hurt|(?:okay|able|fit) to (?:carry on|continue)",
        "shot": r"(?<!for a )shots?|shoots?|header|(?<!opportunity to )strikes?|has a go|(?:blasts|slams|smashe[sd]|fires|hammered) the ball (?:at|towards|from|in from)|equal to it|volleys?|drive|pulls the trigger|tries (?:his|her|their) luck|lets? fly"
        r"|effort (?:from|on goal|towards|to the|goes|flies|sails)|(?:range|low|poor) (?:effort|attempt)|rebound.*(?:attempt|effort)|attempt is stopped by the goalkeeper|go(?:es)? for goal|goalwards"
        r"|(?:attempt|effort)s? (?:on|at) goal|(?:has|have|produces|unleashes) an? (?:[\w-]+ )?(?:effort|attempt|chip)(?! pass| to)|saves?|wide|over the (?:cross)?bar|denied|(?:hits|off|onto) the (?:\w+ )?(?:post|bar|crossbar)",
        "free_kick": r"free[ -]kick",
        "corner": r"(?<!left )(?<!right )(?<!top )(?<!bottom )corner(?! of)",
        "goal_kick": r"goal kick",
        "throw_in": r"throw-in",
        "possession": r"(?<!loses )(?<!lose )(?<!losing )possession|keep(?:ing)? the ball(?! in play)|are exchanging|tempo|passing (?:it|the ball) around|tiki-taka|passing move|controlled play|hold the ball|more of the ball|build-up play",
        "cross": r"cross(?:es|ed)?|(?:whips|swings) the ball in(?:to)?",
        "pass": r"pass(?:es)?|(?:long|through|lovely|lofted) ball|ball through|one-two|ball in front|to pick out|sends a ball in",
        "dribble": r"dribbl\w+|solo run|(?:driving|mazy|weaving) run|slaloms|skips past|races towards|break free|takes? on|runs? (?:at|with)",
        "save": r"saves?|stop",
        "clearance": r"clear(?:s|ed|ance)?",
        "interception": r"intercept\w*",
        "tackle": r"tackle[sd]?",
        "block": r"block(?:s|ed)?",
    }.items()
}

RESTARTS = {
    "corner": _compile(r"corner(?: kick| flag)?"),
    "goal_kick": _compile("goal kick"),
    "throw_in": _compile("throw-in"),
    "free_kick": _compile("free[ -]kick"),
    "penalty": _compile("penalty(?! area| spot)(?: kick)?"),
}
AWARD = _compile(
    r"awarded|(?:will|now) (?:have|take|be)|# (?:have|win|earn|get|force|are taking|manage to earn)|they (?:have|win)"
    r"|signals? (?:for )?a|points? (?:to|at) the corner|(?:behind|out) for a|(?:to|for) #|given|(?:it's|that's|is) a"
    r"|^(?:corner kick|free kick|corner|penalty)[.!]|follows|restarts with|leads to a|result is"
)
UNREAL = re.compile(
    r"(?:\b(?:would|could|should|might)(?:n't| not)? have|\bif (?:he|she|it|they)|\bis warned|\bno (?:caution|card)|\bescapes|\bcould (?:\w+ly )?(?:show|give)|\b(?:glad|lucky|fortunate) (?:he|she|not|to escape|to avoid))[^.!,]*"
)
"""What did not happen: "it would have gone in", "is warned that a card will follow"."""
NO_EVENT = _compile(
    r"(?:home|away) (?:side|team|players)|today's (?:match|game|encounter) (?:was|has been)|attendance|supporters to get bored"
    r"|ball possession|statistics|(?:this|the) (?:game|match|half) (?:was|has been)|first half (?:was|has been)"
)

_MOVES = DELIVERIES | {"dribble"}
_TAKEN = ATTEMPTS - {"own_goal"}
_MISSED = _TAKEN - {"goal"}
_FED = frozenset({"goal", "own_goal", "shot", "save"})
_FROM = r"(?:from|on|near|around|at)(?: just| deep| around| near)?"

# (name, value, the types for which it holds, pattern). For each name, the first that matches is read.
_DETAILS: list[tuple[str, str, frozenset[str] | set[str] | None, str]] = [
    ("outcome", "disallowed", GOALS | {"offside"}, r"disallowed|ruled out|(?:will|does) not (?:count|stand)"),
    ("outcome", "woodwork", _MISSED, r"woodwork"),
    ("outcome", "saved", _MISSED - {"save"}, r"sav(?:e|es|ed|ing)|den(?:y|ies|ied)|equal to|ke(?:eps|pt) (?:it |the \w+ )?out"
     r"|(?:keeper|@) (?:\w+ ){0,2}(?:stops|stopped|thwarts)|(?:stopped|thwarted|dealt with) by (?:@|the (?:goal)?keeper)|trouble @"
     r"|straight at (?:@|the (?:goal)?keeper)"),
    ("outcome", "claimed", DELIVERIES, r"gather\w*|smothers|plucks|claim\w+|catches|caught|(?:to|@|keeper) collects?|collected by"),
    ("outcome", "blocked", _MISSED | _MOVES, r"(?<!save to )block\w*|gets? in the way|hits one of|stopped by one of the defend\w+|defenders stops"),
    ("outcome", "cleared", _MOVES | {"shot"}, r"clear(?:s|ed|ance)|(?:to|it|easily|they) clear|to safety|(?:ball|it) away|out of danger"
     r"|headed away"),
    ("outcome", "intercepted", _MOVES, r"intercept\w*|cuts? (?:it |the \w+ )?out|avert\w*|thwart\w*|gets there first|first to the ball"
     r"|well defended|deal[st] with|turned away|snuff\w*|(?:finds|head of) (?:one of the defenders|an opposing player)"),
    ("outcome", "off_target", _MISSED, r"off[ -]target|miss(?:es)? the target|(?:can't|cannot|unable to) (?:find the target|keep \w+ \w+ on target)"),
    ("outcome", "on_target", _MISSED, r"(?<!keep his header )on target|hits? the target"),
    ("outcome", "lost", {"dribble", "tackle", "pass"}, r"loses (?:it|the ball|out|possession)|lose the ball|dispossess\w*|gets back well"
     r"|does not come off|unsuccessful"),
    ("outcome", "astray", DELIVERIES, r"(?:fails?|failed|didn't|does not|do not) (?:to )?(?:find|reach|pick)|over-?hits?|inaccurate|astray"
     r"|no man's land|comes to nothing|nothing comes|breaks down|lacks accuracy|too much (?:power|pace)|none of \w+ teammates"),
    ("outcome", "complete", _MOVES | {"tackle"}, r"(?<!to )(?<!only )(?:finds|reaches|picks out) (?:@|a teammate)|gets? past|wins? the ball"
     r"|successful|(?<=and )(?:find|reach) (?:@|a teammate)"),
    ("outcome", "recovered", {"injury"}, r"carry on|to continue|okay again|back in the game|alright"),
    ("outcome", "treated", {"injury"}, r"treatment|medical|physio|treated"),
    ("body_part", "head", _TAKEN | {"clearance", "own_goal"}, r"header|heads? (?:the ball|it|home|in|clear|wide|over)|nod\w+|headed (?:clearance|goal)"),
    ("body_part", "left_foot", _TAKEN, r"left[ -]foot(?:ed)?"),
    ("body_part", "right_foot", _TAKEN, r"right[ -]foot(?:ed)?"),
    ("zone", "close_range", _TAKEN, r"close[ -]range|six-yard box|goalmouth"),
    ("zone", "penalty_spot", _FED, r"(?:near|around) the penalty spot"),
    ("zone", "edge_of_box", None, r"edge of the (?:box|area|penalty area)|just outside the (?:box|area)"),
    ("zone", "long_range", None, r"long[ -]range|long distance|from distance"),
    ("zone", "outside_box", None, r"(?<!just )outside (?:of )?the (?:box|area|penalty area)|mid-range"),
    ("zone", "box", _FED | OFFENCES | DEFENDING | {"dribble"}, r"(?:inside|in|centre of) the (?:box|area|penalty area)"),
    ("zone", "box", {"shot"}, r"(?:darts|way|dribbles) into the (?:box|penalty area)"),
    ("zone", "left_wing", None, r"(?:from|on|down) the left(?! post| side of)(?: wing| flank)?"),
    ("zone", "right_wing", None, r"(?:from|on|down) the right(?! post| side of)(?: wing| flank)?"),
    ("zone", "wing", _MOVES | OFFENCES | DEFENDING, rf"{_FROM} the (?:wing|flank|side ?line|side)|out wide"),
    ("placement", "wall", {"free_kick", "shot"}, r"(?:into|hits|hitting|by|against) the (?:defensive )?wall"),
    ("placement", "wide_left", _MISSED, r"(?:wide of|past|around|outside) the left(?:-hand)? post|wide (?:to|on) the left"),
    ("placement", "wide_right", _MISSED, r"(?:wide of|past|around|outside) the right(?:-hand)? post|wide (?:to|on) the right"),
    ("placement", "wide", _MISSED, r"(?<!out )wide"),
    ("placement", "over", _MISSED, r"(?:over|above) the (?:cross)?bar"),
    ("placement", "left_post", _MISSED, r"(?:hits?|strikes|against|off|onto|rattle[sd]) the left(?:-hand)? post"),
    ("placement", "right_post", _MISSED, r"(?:hits?|strikes|against|off|onto|rattle[sd]) the right(?:-hand)? post"),
    ("placement", "post", _MISSED, r"(?:hits?|strikes|against|off|onto|rattle[sd]) (?:the|a) post"),
    ("placement", "bar", _MISSED, r"(?:hits?|strikes|against|off|onto|rattle[sd]) the (?:cross)?bar"),
    ("placement", "top_left", _TAKEN, r"top left(?:-hand)? corner"),
    ("placement", "top_right", _TAKEN, r"top right(?:-hand)? corner"),
    ("placement", "bottom_left", _TAKEN, r"bottom left(?:-hand)? corner"),
    ("placement", "bottom_right", _TAKEN, r"bottom right(?:-hand)? corner"),
    ("placement", "left", _TAKEN, rf"left side of the {_NET}|(?:inside|towards|to|at) the left post"),
    ("placement", "right", _TAKEN, rf"right side of the {_NET}|(?:inside|towards|to|at) the right post"),
    ("placement", "centre", _TAKEN, rf"(?:middle|centre) of the {_NET}|(?:to|down) the middle"),
    ("placement", "high", _TAKEN, r"(?:roof|top) of (?:the )?net|(?:under|underside of) the (?:cross)?bar"),
    ("margin", "narrow", _MISSED, r"(?:just|narrowly|inches|whisker|fraction) (?:wide|over|past|above|off)"),
    ("margin", "far", _MISSED, r"(?:well|way|miles|high|far) (?:wide|over|above|off)"),
    ("height", "low", _TAKEN, rf"low(?= (?:[\w-]+ ){{0,3}}{_STRIKE}| into| towards| to)"),
    ("height", "low", DELIVERIES, r"low"),
    ("height", "lofted", DELIVERIES, r"loft\w+|float\w+|chip\w*|dinks|flights"),
    ("technique", "volley", _TAKEN, r"volley\w*"),
    ("technique", "first_time", _TAKEN, r"first[ -]time"),
    ("technique", "chip", _TAKEN - {"free_kick"}, r"chip(?:s|ped)?(?! pass)|lob"),
    ("technique", "deflected", ATTEMPTS, r"deflect\w+"),
    ("build_up", "rebound", _FED, r"(?:a|the) rebound"),
    ("build_up", "corner", _FED, r"(?:a|the|resulting|over|'s) (?:(?!top|bottom|far|near)[a-z]+ )?corner(?! of)"),
    ("build_up", "free_kick", _FED, r"(?:after|following|with|meets?|from|of|to) (?:a|the|@'s) (?:[\w-]+ )?free kick(?<!direct from a free kick)"
     r"(?<!direct free kick)(?<!straight from a free kick)"),
    ("build_up", "cross", _FED, r"cross(?:es)?"),
    ("build_up", "through_ball", _FED, r"through ball|defence-splitting|put through|played through"),
    ("build_up", "counter_attack", _FED, r"counter-attack|on the (?:break|counter)"),
    ("build_up", "solo_run", _FED, r"(?:solo|mazy|weaving|individual) run|weaves|zig-zags|dribbles|skips (?:\w+ )?past"),
    ("build_up", "error", _FED, r"mistake|error"),
    ("build_up", "pass", _FED, r"pass(?:es)?"),
    ("set_piece", "penalty", _FED, r"penalty(?! area| box| spot)|spot[ -]kick|from the (?:penalty )?spot"),
    ("set_piece", "free_kick", _FED, r"(?:direct|straight) from a free kick|direct free kick"),
    ("delivery", "short", DELIVERIES, r"short"),
    ("delivery", "through", {"pass"}, r"through ball|ball through|defence-splitting"),
    ("delivery", "box", DELIVERIES, r"(?<!instead of sending the ball )(?<!instead of crossing )(?<!waiting )(?:into|inside) the (?:box|area|penalty area)"),
    ("reason", "handball", OFFENCES | {"penalty"}, r"handball|handl\w+|with \w+ hand"),
    ("reason", "dissent", OFFENCES, r"dissent"),
    ("reason", "dangerous_play", OFFENCES | {"penalty"}, r"dangerous play"),
    ("reason", "holding", OFFENCES | {"penalty"}, r"holding|pulls the (?:jersey|shirt)|holds? back"),
    ("reason", "trip", OFFENCES | {"penalty"}, r"trip(?:s|ped|ping)?"),
    ("reason", "simulation", OFFENCES, r"simulation|diving|a dive"),
    ("reason", "time_wasting", OFFENCES, r"time[ -]wasting|wasting time"),
    ("reason", "unsporting", OFFENCES, r"unsport\w+"),
    ("reason", "tactical", OFFENCES | {"substitution"}, r"tactical (?:foul|change|substitution)"),
    ("reason", "injury", {"substitution"}, r"injur\w+|limps"),
    ("reason", "foul", CARDS | {"penalty"}, r"foul\w*|tackle|challenge|bringing down|infringement"),
    ("stop", "great", _MISSED, rf"(?:{_GREAT}) (?:\w+ )?(?:save|stop)"),
    ("stop", "easy", _MISSED, r"(?:comfortable|easy|simple|routine) (?:save|stop)|(?:easily|comfortably) saved|save[sd] (?:easily|comfortably)"),
    ("service", "precise", _FED | DELIVERIES, rf"(?:precise|perfect|accurate|inch-perfect|pin-point) {_BALL}"),
    ("service", "dangerous", _FED | DELIVERIES, rf"(?:dangerous|teasing|promising|inviting) {_BALL}"),
    ("service", "good", _FED | DELIVERIES, rf"(?:{_GOOD}) {_BALL}"),
    ("marking", "space", {"goal", "shot"}, r"(?<!any )space|unmarked|free inside|given time"),
    ("power", "strong", _TAKEN, rf"(?:powerful|strong|fierce|bullet|ferocious|thunderous) (?:[\w-]+ ){{0,3}}{_STRIKE}"
     r"|smash\w+|blasts|hammers|rifles?|slams"),
    ("power", "weak", _TAKEN, r"weak|tame|lacks (?:the )?power|enough power|any power"),
    ("chance", "big", {"shot"}, r"(?:huge|big|great|golden|glorious) (?:chance|opportunity)|what a chance"),
    ("challenge", "late", OFFENCES, r"late"),
    ("challenge", "reckless", OFFENCES, r"ugly|bad|reckless|hacks"),
    ("challenge", "clumsy", OFFENCES, r"clumsy|careless"),
    ("challenge", "rough", OFFENCES, r"rough|harsh|hard|tough|heavy|strong|(?:overly-)?aggressive|forceful|fierce"),
    ("seen", "celebration", None, r"celebrat\w+"),
    ("seen", "wall", None, r"wall (?:is|lines)"),
    ("seen", "player_down", None, r"player is (?:down|on the ground)"),
    ("seen", "bench", None, r"(?:to|shows?|on) the bench"),
    ("seen", "crowd", None, r"(?:to|shows?|on) the (?:crowd|stands)"),
    ("seen", "penalty_area", None, r"(?:play|action) is (?:around|near) the penalty area"),
    ("seen", "midfield", None, r"in midfield"),
    ("view", "long", {"anchor"}, r"wide (?:view|shot)"),
    ("view", "medium", {"anchor"}, r"closer (?:view|look)"),
    ("view", "close", {"anchor"}, r"close-up"),
    ("view", "off_field", {"anchor"}, r"away from the (?:pitch|play)"),
]  # fmt: skip
DETAILS = [(name, value, kinds, _compile(pattern)) for name, value, kinds, pattern in _DETAILS]

DISTANCE = re.compile(r"\b(\d{1,2}) metres?\b")
ADDED = re.compile(r"\b(\d{1,2}) (?:additional )?min")
SCORE = re.compile(r"(?<![\d:.-])(\d{1,2})[:-](\d)(?![\d:-])")

# `§` is the person whose role is in question. In order; a person whom none matches is the main player.
ROLES = [
    (role, kinds, re.compile(pattern))
    for role, kinds, pattern in (
        ("official", None, r"(?:referee,?|(?:shown|seen|sent off|yellow) by|(?:card|look) from|leaves|left) §"
         r"|§ (?:blows (?:his|the|for)|blew|whistles|shows? (?:a|the|him) (?:\w+ )?(?:yellow|red)|(?:\w+ )?signals|interrupt"
         r"|(?:has|had) (?:decided|an easy|a clear (?:sight|view and))|d\w+n't (?:hesitate (?:at all|to (?:show|blow))|think)|couldn't ignore"
         r"|stops the game|ignores|won't tolerate|(?:prepares|makes|decides to make) a (?:[\w-]+ )?(?:subs|change)|gives the last|books)"),
        ("player_off", {"substitution"}, r"§ (?:(?:is|will be|who will be|and he is|and is) (?:being )?(?:replaced|substituted|withdrawn|taken off|going off)"
         r"|(?:comes|goes|walks|limps|coming) off|makes way|leaves|left|departs|out\b|can(?:not| be given)|did his best|has picked up|is given a rest)"
         r"|(?:replaces|replacing|replace|(?:on|pitch|substitute|@|end|ends) for|place of|takes? off|withdraw|injured|tired) §"),
        ("player_on", {"substitution"}, r"§ (?:replaces|replacing|will replace|is replacing|(?:comes|coming|is coming|has come|is brought|is) on"
         r"|on for|in\b|joins|for @|enters)|(?:replaced by|way for|legs of|orders to|brings? on|sends? on) §"),
        ("keeper", (ATTEMPTS | DELIVERIES) - {"save"}, r"§ (?:\w+ly )?(?:pulls? off|had to pull off|(?:makes?|produces?) (?:an?|the) (?:\w+ ){0,2}(?:save|stop)\b"
         r"|saves|comes off|is there to (?:gather|collect)|was forced into action|stretches|is (?:alert|prepared)\b.*(?:denies|save)|gathers|smothers|punches|claims|catches|leaps (?:like|to (?:collect|deny))|reads it|thwarts the effort|stops it"
         r"|has a clear view of it|reacts well to deny|is equal|keeps (?:it|the \w+) out|to dive|guesses|denies|the wrong way|(?:is )?beaten|can hear)"
         r"|(?:saved|denied|thwarted|dealt with|claimed|gathered|caught|kept out|(?:save|stop)) (?:by|from) §"
         r"|(?:beats?|beating|past|beyond|troubles?|straight at|close to|keeper|ball over) §"),
        ("opponent", None, r"(?:foul(?:s|ed|ing)?|challenge|tackle|trip|tripping|trips|holding|handball)(?: on)? §|(?:brings?|bringing) down §|§ is fouled"),
        ("opponent", DELIVERIES | {"shot"}, r"(?:blocked|intercepted|cleared|cut out) by §|§ (?:blocks|intercepts|clears|cuts it out|was in the right place)"),
        ("opponent", {"penalty"}, r"conceded by §|§ (?:concedes|fouls|commits|is penalised|touches the ball with|handles)"),
        ("opponent", {"save"}, r"(?:deny|denies|denying|from) §|§'s"),
        ("assist", {"goal", "shot"}, r"§(?: provide[sd] (?:an|the) assist| with the assist|'s (?:[\w-]+ )?(?:pass|cross|through ball|corner|free kick)"
         r"| cross)|(?:assist(?:ed)?|set up|teed up|put through|free in the area|pass|cross|through ball|corner|free kick) (?:by|from|goes to) §(?![^.]*\bmeets)"
         r"|(?:^|[.!] )§ (?:finds(?! the net| himself| some)|found|tees up|sets up|picks out|passes|laid|squares|slips|swings|whips|takes over|launche[sd]|gets to the ball, slips"
         r"|(?:plays|sends|sprays|slides|puts|produces) (?:it|(?:a|an|the) (?:[\w-]+ ){0,2}(?:pass|cross|ball)))(?=[^.]*@)(?![^.]*(?:save|deny))"),
        ("receiver", DELIVERIES, r"(?:to|for|towards|into|onto|with|finds?|reach(?:es)?|picks? out|picking out|where) §"),
    )
]  # fmt: skip


# These read our own wordings.
NEGATION = re.compile(r"\b(?:not|fails?|failed|unable|can't|cannot)\b")
ALSO_NAMES = {
    "shot": re.compile(r"\b(?:effort|attempt|chip)\b"),
    "penalty": re.compile(r"\bpoints to the spot\b"),
    "foul": re.compile(r"\b(?:holding|simulation|diving)\b"),
    "custom": re.compile(r"\[TYPE\]"),
    "anchor": re.compile(""),
}
# Neutral words that make a claim when they stand together.
PHRASES = {"out of play": "group=out", "goes out": "group=out", "goes behind": "group=out"}
PHASE_WORDS = {
    "first_half": r"first half",
    "second_half": r"second half",
    "extra_first": r"first period of extra time",
    "extra_second": r"second period of extra time",
    "shootout": r"shoot-out",
}
BARE_RESTART = re.compile(
    r"^(?!.*\[(?:PLAYER|KEEPER|OPPONENT|ASSIST))"
    r".*(?:\[NEXT|goal kick|throw|corner|free kick|ball (?:goes|is) o)"
)
SAYS_LEVEL = re.compile(r"\b(?:level|equali[sz]|all square|parity|ties)", re.IGNORECASE)
