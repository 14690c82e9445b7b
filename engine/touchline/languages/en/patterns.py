"""How live text states each fact. The patterns read masked text: `@` is a person and `#` a team."""

# ruff: noqa: E501
import re

from touchline.match.event_types import ATTEMPTS, CARDS, DEFENDING, DELIVERIES, GOALS, OFFENCES

_STRIKE = r"(?:shot|effort|strike|header|drive|volley|attempt|finish|chip|lob|hit|kick|penalty)"
_NET = r"(?:the )?(?:net|goal|target)"
_IN_CORNER = r"(?:top|bottom|far|near)(?: (?:the )?(?:left|right))?(?:-hand)? corner"
_GOOD = "lovely|beautiful|fine|nice|sweet|wonderful|superb|brilliant|quality|good|great|clever|excellent|delightful|splendid|fantastic|neat|killer"
_BALL = r"(?:(?:low|lofted|floated|long|through|chip|chipped|lead|little|clever|looking|short|diagonal|crossfield|defence-splitting|long-range) ){0,2}(?:pass|cross|ball|corner|free kick|delivery|cut-back|throw-in)"
_GREAT = (
    "superb|great|brilliant|amazing|wonderful|fabulous|magnificent|fantastic|stunning|excellent|glorious"
    "|remarkable|exquisite|terrific|astonishing|miraculous|incredible|sensational"
)
_SHOT_WORDS = r"(?:(?:low|first-time|long-range|close-range|mid-range|snap|looping|curling|deflected|left-footed|right-footed) ){0,3}"
_KEEPER = r"(?:@|(?:the )?(?:prepared |helpless )?(?:goal)?keeper)"
_DOES = r"(?<!by )(?<!from )[@#] (?:(?!but|and|is|was|has|sees)\w+ ){0,4}"
_DEFENDER = r"(?:defenders?|defence|defending players?|opposing player|opposition|opponents?)"


def _compile(pattern: str) -> re.Pattern[str]:
    """Whole words. Live text writes "long range" as often as "long-range"."""
    return re.compile(rf"(?<![\w-])(?:{_either_way(pattern)})(?![\w-])")


def _either_way(pattern: str) -> str:
    return re.sub(r"(?<=[a-z:?)])-(?=[a-z]{2}|\(\?:)", "[ -]", pattern)


# In order: the first that matches is the type of an imported line. A generated line must match its own.
TYPES = {
    kind: _compile(pattern)
    for kind, pattern in {
        "added_time": r"(?:minutes?|mins?\.?) of (?:added|stoppage|additional|injury)-time|additional min\w*|minutes? (?:\w+ ){0,2}added|added-time is",
        "substitution": r"sub(?:s?t?)?itut\w+|subsitution|replac\w+|(?<!to )(?<!physio )com(?:es?|ing) on(?:to)?(?! to)|is on for|^@ on for|has come on"
        r"|@ in, @ out|(?:^|\. )@ for @(?=\.)|makes? way|brought on|(?:a|the) (?:[\w-]+ )?(?:change|switch)|@ (?:comes|goes) off"
        r"(?! (?:his|her|the) line)|(?:brings?|sends?) on|takes? off|taken off|withdraw\w*|enter the pitch|take (?:his|her) place|sends @ on",
        "second_yellow": r"second (?:yellow|booking|caution)|yellow.*second (?:one|time)|booked (?:again|for (?:a|the) second time)",
        "red_card": r"red card|straight red|(?:sees|shown) (?:a )?red|sends (?:him|her) off|sent-off|sending-off|early bath",
        "yellow_card": r"(?<!no )(?:yellow(?:-carded|-coloured)?|booked|booking|caution(?:ed)?)|into the (?:referee's )?book|books|to book",
        "own_goal": r"own-(?:goal|net)|(?:past|beyond) \w+ own goalkeeper",
        "offside": r"offside(?! line| trap and (?:gets|is through))|flag (?:goes |is )?up against",
        "goal": rf"(?:^|[.!] |it's a |what a |fantastic |lucky |to a )go+al(?! kick| scoring| line)|scores|(?<!been )(?<!have )(?<!has )(?<!already )scored|converts"
        rf"|(?:into|inside|finds|is in|it's in|hits) the (?:back|roof) of the net|(?:into|(?<!up )in) (?:the|an) (?:empty )?net|equalis\w+"
        rf"|(?:into|inside) the (?:{_IN_CORNER}|(?:left|right) post(?<!keeper inside the left post)(?<!keeper inside the right post)|(?:middle|left side|right side|top) of {_NET})"
        rf"|(?:it|ball|penalty|header|heads?|taps|fire[sd]|slots|slams|sweeps|pokes|prods|nods|drills|smashes|volleys|bundles|curls|steers|stabs|tucks) home|finds? the net|fired past|# score|buries|went in(?! on)|in off the"
        rf"|(?:it's|it|now|is|to) \d\d?[:-]\d|(?:header|shot|drive|ball) past the goalkeeper|^.*[.!] \d\d?[:-]\d|ends? up in the middle",
        "period_end": r"(?<!the )half-time(?! break| sub| change)|full-time|final whistle|end of (?:the|extra|this|today's)[\w -]*(?:half|match|game|period|time|shoot-out)(?! for)"
        r"|(?:half|period|shoot-out|game|match|extra time)(?: of [\w' ]+)? (?:has (?:just )?(?:finished|ended)|is over|ends|comes to an end)"
        r"(?! for)|(?:ends|ended|to end) (?:this|the) (?:first half|second half|match|game|period)|that is it for the first half|nothing more to see in the first half",
        "kickoff": r"(?<!will )(?<!have the )(?<!take the )kicks?-off|under ?way|starts? (?:of )?the (?:first|second) half|(?:half|match) has (?:just )?(?:started|begun)|restarts for the second",
        "penalty": r"penalty(?! (?:area|box|spot))|spot-kick|(?:score|converts?|beat the goalkeeper) from the (?:penalty )?spot|penalty spot to take|points to the (?:penalty )?spot",
        "foul": r"foul(?:s|ed|ing)?|handball|handle[sd]|penalised|infringement|dangerous play|trips?|tripping|tripped"
        r"|(?:rough|harsh|ugly|bad|reckless|clumsy|aggressive|unfair|late|heavy|hard) (?:challenge|tackle)|opponents? down|hold(?:s|ing) \w+ opponent|unfair|aggressive in|whistles? for"
        r"|blows? for|blows (?:his|the) whistle after|forceful|too careless|clattered|(?:gives? away|concedes?) a free kick|violated the rules|excessive force|being downed by"
        r"|with (?:his|her) hand|pulls the (?:shirt|jersey)|catches \w+ opponent's legs|brings down|brought down|dived(?! superbly| to (?:his|her|the (?:left|right)))",
        "injury": r"injur\w+|treatment|medical|physio|(?<=a )knock(?! down)|hurt|(?:okay|able|fit) to (?:carry on|continue(?! with))",
        "shot": r"shots?|shoots?|header|strikes?|struck|has a go|(?:blasts|slams|smashe[sd]|fire[sd]|hammer\w+|blazes|slices|skies) (?:(?:the ball|it)(?! upfield| forward| clear| away| out| across)|just|high|wide)|equal to it|volley\w*|drives?|pulls the trigger|trie[sd] (?:his|her|their) luck|lets? fly"
        r"|effort (?:from|on goal|at goal|towards|to the|goes(?! out of play)|flies|sails)|(?:range|low|poor|weak) (?:effort|attempt)(?! goes out of play)|rebound.*(?:attempt|effort)|attempt is stopped by the goalkeeper|go(?:es)? for goal|goalwards"
        r"|(?:attempt|effort)s? (?:on|at) goal|(?:has|have|produces|unleashes|tries) an? (?:[\w-]+ )?(?:effort|attempt|chip)(?! pass| to)|saves?|saved|(?<!out )wide|over the (?:cross)?bar|denied|(?:hits|off|onto|against) the (?:\w+ )?(?:post|bar|crossbar)"
        r"|(?:can't|cannot|unable to) find the target|misses the (?:goal|target)|into (?:the stands|orbit)|(?:defensive|in the|hits? the) wall|wall of defenders|side-netting|heads? (?:it|the ball) (?:to|towards|at)|misses the \w+ post|misses an? \w+ (?:chance|opportunity)|to deny an?|aims for|opts to take it|smash the ball|finished from",
        "free_kick": r"free-kick",
        "corner": r"(?<!left )(?<!right )(?<!top )(?<!bottom )(?<!it's a )corner(?! of)|^it's a corner",
        "goal_kick": r"goal kick",
        "throw_in": r"throw-in",
        "possession": r"(?<!loses )(?<!lose )(?<!losing )(?<!gain )possession|keep(?:ing)? (?:hold of )?the ball(?! in play)|exchang(?:e|ing) (?:\w+ ){0,3}passes|tempo|(?:passing|move|stroking) (?:it|the ball) (?:around|across)|tiki-taka|passing (?:moves?|game|and movement)"
        r"|controlled play|(?:hold|control) the ball|more of the ball|build-up play|combination football|player to player|string together|ball (?:movement|keeping|retention)",
        "cross": r"cross(?:es|ed)?|(?:whips|swings) (?:the ball|it) in(?:to)?|resulting set-piece",
        "pass": r"pass(?:es)?|(?:long|through|lovely|lofted|neat|fine) ball|ball through|one-two|ball upfield|ball in front|to pick out|sends a ball in|(?:send|put|scoop|get) the ball (?:beyond|into the box)",
        "dribble": r"dribbl\w+|solo run|(?:driving|mazy|weaving) run|slaloms|skips past|races towards|break free|takes? on|runs? (?:at|with)|sets off on a run",
        # These are the defender's events, so the text must say that the one whom it names did them.
        "save": rf"{_DOES}saves?",
        "clearance": rf"{_DOES}(?:clear(?:s|ance)?)|(?:clearance|cleared) by @",
        "interception": rf"{_DOES}intercept\w*|(?:interception|intercepted) by @",
        "tackle": rf"{_DOES}tackles?|tackle by @",
        "block": rf"{_DOES}blocks?|(?:block|blocked) by @",
    }.items()
}

RESTARTS = {
    "corner": _compile(r"corner(?: kick| flag)?"),
    "goal_kick": _compile("goal kick"),
    "throw_in": _compile("throw-in"),
    "free_kick": _compile("free-kick"),
    "penalty": _compile("penalty(?! area| spot| box)(?: kick)?|points to the (?:penalty )?spot"),
}
AWARD = _compile(
    r"awarded|(?:will|now) (?:have|take|be|restart)|# (?:have|win|earn|get(?! on)|force(?! a \w* ?save)|are taking|manage to earn)|they (?:have|win)"
    r"|signals? (?:for )?a|points? (?:to|at) the|(?:behind|out) for a|(?:to|for) #|given|gives a|awards|(?:it's|that's|is|as they win|brings) a"
    r"|^(?:corner kick|free kick|corner|penalty)[.!]|follows|restarts with|leads to a|result is|about to take"
)
CONCEDES = _compile(
    r"# (?:(?:are forced|have) to )?(?:concedes?|conceded|gives? away|gave away)|(?:conceded by|against) #"
)
DEFENDS = _compile(r"# (?:manage to )?(?:survives?|clears?|defends?|deals? with|repels?|faces?)")
"""The team of such a sentence is the one that does not get the restart."""
GIVES_AWAY = re.compile(
    r"^[^@]*(?:@(?: \(#\))? (?:[\w']+ ){0,6}?(?:concedes|gives away|gave away|conceded) (?:an?|the|another) (?:\w+ )?(?:corner|penalty)"
    r"|(?:corner|penalty)\b[^@]*conceded by @|@(?: \(#\))? (?:puts|heads|turns|knocks|clears) (?:it|the ball) (?:behind|out) for a corner)"
)
POSITIONS = {
    "far": _compile(r"too far out|no position for a direct shot|won't attempt a direct shot"),
    "dangerous": _compile(r"(?:dangerous|promising) (?:position|distance|situation)"),
    "wide": _compile(r"near the (?:side ?line|touchline)"),
}
UNREAL = re.compile(
    r"(?:\b(?:would|could|should|might)(?:n't| not)? (?:\w+ly )?(?:have(?! done (?:much )?better| to the)|be (?:sent|booked|shown)|lead|result|show|give)|\bif (?:he|she|it|they|this|the pass)|\bis warned|\bno (?:caution|card)"
    r"|\bescapes (?:an?|without an?) |\b(?:glad|lucky|fortunate) (?:he|she|not|to escape|to avoid)|\binstead of|\bas if|\bwhether|\bit's like|\bit looked like|\bwait(?:ing)? for (?:an opp|the (?:right )?moment|gaps)"
    r"|\b(?:space|opportunity|position|situation) (?:for a (?:direct )?shot(?=[.!]$)|to (?:strike|shoot)(?=[.!]$))|\b(?:fails|fai?nts) to shoot|\blines up a shot(?=, but)|\bdifficult to intercept|\bprobably(?! won't| just)|\bsaw red|\bkeeps (?:his|her) cards"
    r"|\b(?:to )?stops? (?:the|his) \w+ (?:from )?(?:hitting the net)|\bsaving the goalkeeper|\bis (?:literally )?asking for a)[^.!,]*"
    r"|\b(?:wants?|wanted|claims?|claimed|(?:appeal|shout|ask|look)(?:s|ed|ing)? for|(?<!@ )calls? for) (?:an? )?(?:penalty|handball|foul|free[ -]kick|offside|corner|card|yellow|red)\b[^.!,]*"
    r"|\b(?:nearly|almost|close to) (?:scor\w+|equalis\w+|finds the net)(?: an own goal)?|\balready (?:on an? (?:yellow|booking)(?: card)?|booked)"
    r"|\b(?:avoids?|escapes?|risks?|deserves|is spared) an? (?:\w+ )?(?:booking|card|yellow|red|caution)(?: card)?|\bwho (?:had )?(?:scored|was booked|came on|replaced)[^,.]*"
    r"|\b(?:may|might) (?:well )?(?:replace|come|be)[^.!,]*|\b(?:(?:look|push|search|hunt|hop)\w* for|chas\w+|needs?|in search of) (?:an?|the|another) (?:\w+ )?(?:equaliser|goal|winner)"
    r"|\b(?:beats|springs) the offside trap|\blook(?:s|ed) offside|\b(?:possible|potential) (?:penalty|red card|offside|handball|foul)|\bpenalty (?:appeal|shout|claim|check)s?"
    r"|\b(?:ha(?:ve|s)(?: not|n't) (?:had|managed)|yet to)[^.!,]*|(?<!to )\bsubstitute(?= @)"
    r"|(?:\bnot|n't) (?:issue|receiv\w+|get\w*|show\w*|see\w*) an? (?:red|yellow)(?: card)?|\bprevents the ball from[^.!,]*|\bblocked by one of (?:his|her) (?:own )?teammates?|\bone of (?:his|her) (?:own )?teammates [^.]*\bblock\w*"
    r"|[^.!?]*\?"
)
"""What did not happen: "it would have gone in", "is warned that a card will follow", a question."""
WAVED_AWAY = _compile(
    r"(?:appeals?|claims?|shouts?|calls?|wants?|asks?|protests?)\b.*\b(?:waves?|waved|dismisse[sd]|turn\w+ down|not interested|play on|nothing|no penalty|unmoved|ignore[sd]|says no|deaf ears)"
    r"|no (?:penalty|foul|free-kick|offside|handball)|(?:penalty|foul|free-kick) (?:is|was) not (?:given|awarded)|wave[sd]? (?:play on|away)|turned down|(?:not|n't) (?:give|award|blow for) (?:a|the)|(?:not|n't) offside|stays down"
)
"""A decision that was asked for and not given."""
PENDING = _compile(
    r"will (?:take|deliver|try|be (?:the one|taken))|(?:is|are) (?:about|going|ready) to|prepares to|goes over to|heading towards? the|opportunity for @ to|looks like he will|steps up to send|sets (?:it|the ball) for|can showcase"
)
"""A set piece that is still to be taken, so nothing is known of how it goes."""
KICKS_OFF = _compile(r"# will (?:kick|(?:have|take) the kick)")
NO_EVENT = _compile(
    r"(?:home|away|visiting|host) (?:side|team|players|fans)|hosts|visitors|both (?:sides|teams)|neither|today's (?:match|game|encounter) (?:was|has been)|attendance|supporters|fans"
    r"|ball possession|statistics|(?:this|the) (?:game|match|half) (?:was|has been)|first half (?:was|has been)|let's hope|two (?:sides|teams)|better side|entertain\w+|about to (?:start|begin)|is set for|line-?ups"
)
"""Without a person in it, such a comment weighs the match up."""
BACKGROUND = _compile(
    r"this season|(?:win|defeat) of the season|in the league so far|(?:the|this) competition|top (?:goal )?scorer|leading (?:goal|assist)|(?:last|past|previous) (?:\d+ )?(?:games?|match(?:es)?)|in a row|head-to-head|\d+ (?:goals|assists|times|consecutive)|will miss|welcome|consecutive|yellow cards|latest (?:signing|# matches)|matches (?:with|finished)|\d+ (?:games|matches|draws)"
)

_MOVES = DELIVERIES | {"dribble"}
_TAKEN = ATTEMPTS - {"own_goal"}
_MISSED = _TAKEN - {"goal"}
_FED = frozenset({"goal", "own_goal", "shot", "save"})
_OPEN_PLAY = {"goal", "shot"}
_FOULS = OFFENCES | {"penalty"}
_FROM = r"(?:from|on|near|around|at)(?: just| deep| around| near)?"
_ON_FRAME = r"(?:hits?|hitting|strikes|against|(?<!in )off|onto|rattle[sd])"
_SUPPLIED = r"(?:pass|cross|crosses|ball|cut-back|throw-in)(?: into the box)?"

# (name, value, the types for which it holds, pattern). For each name, the first that matches is read.
_DETAILS: list[tuple[str, str, frozenset[str] | set[str] | None, str]] = [
    ("outcome", "disallowed", GOALS | {"offside"}, r"disallowed|ruled out|(?:will|does) not (?:count|stand)|(?:into|in) the net, but"),
    ("outcome", "abandoned", {"period_end"}, r"abandoned"),
    ("outcome", "advantage", {"foul"}, r"plays? (?:the )?advantage"),
    ("outcome", "woodwork", _MISSED, r"woodwork"),
    ("outcome", "blocked", {"shot"}, r"(?:defenders|defending players) (?:(?!keeper)[\w ]){0,70}stop to deny"),
    ("outcome", "saved", _MISSED - {"save"}, rf"sav(?:e|es|ed|ing)|den(?:y|ies|ied)|equal to|ke(?:eps?|pt) (?:it |the \w+ )?out|pulls off"
     rf"|(?:(?:goal)?keeper|@) (?:\w+ ){{0,4}}(?:stops?|stopped|thwarts?|deals with|blocks the effort|to block)|(?:stopped|thwarted|dealt with) by {_KEEPER}|straight at {_KEEPER}|(?:gloves|hands) of {_KEEPER}"
     rf"|easy (?:job )?for {_KEEPER}|@ was alert|\w+n't beat {_KEEPER}|forced into action|magnificently stops|trouble @"),
    ("outcome", "claimed", DELIVERIES, r"gather\w*|smothers|plucks|claim\w+|catches|caught|(?:to|@|keeper|goalkeeper) collects?|collected by|collecting the ball|gloves of"),
    ("outcome", "blocked", _MISSED | _MOVES, r"(?<!save to )block\w*|gets? in the way|hits? one of|stopped by one of the defend\w+|defenders stops|through the players standing|deflect it away|off a defender|the line(?<=on the line)"),
    ("outcome", "blocked", {"shot"}, rf"{_DEFENDER}(?:, however,)? (?:\w+ ){{0,4}}(?:clears?|clearance)"),
    ("outcome", "cleared", _MOVES, r"clear(?:s|ed|ance|ing)|(?:to|it|easily|they|heads|headed|punches|punched) clear|to safety|(?:ball|it|cross|corner) away|out of danger"
     r"|(?:headed|hacked) (?:away|out)|knocked it out"),
    ("outcome", "lost", {"dribble"}, r"dispossess\w*|robs?"),
    ("outcome", "intercepted", _MOVES | {"possession"}, r"intercept\w*|cuts? (?:it |the \w+ )?out|avert\w*|thwart\w*|gets there first|first to the ball|intervention|dispossesses|robs?|stolen?"
     r"|well defended|deal[st] with|turned away|snuff\w*|(?:finds|head of) (?:one of the defenders|an opposing player|an opponent)|among the defenders|to stop (?:him|her)|been stopped|breaks (?:up the move|the move down)|stops the effort|steps in|defence is alert"),
    ("outcome", "off_target", _MISSED, r"off-target|side-netting|miss(?:es|ed)? the (?:target|goal|net|\w+ post)|misses to the|(?:can't|cannot|unable to) (?:find|hit) the target|(?:can't|cannot|unable to) (?:keep|direct) \w+ \w+ on target|off the pitch"),
    ("outcome", "on_target", _MISSED, r"(?<!keep his header )on target|hits? the target"),
    ("outcome", "missed", _MISSED, r"miss(?:es)? the penalty|penalty (?:is )?missed|is missed|fails? to (?:score|convert)|can't convert|does not go in"),
    ("outcome", "out", _MOVES, r"(?:goes|it) (?:well )?out of play|off the pitch|(?:can't|cannot) keep the ball in play"),
    ("outcome", "lost", {"dribble", "tackle", "possession"}, r"loses? (?:it|the ball|out|possession)|lost possession|loss of possession|dispossess\w*|gets back well"
     r"|does not come off|unsuccessful|breaks down|(?:a|an) (?:mistake|error)|surrenders?|to the opposition|and stop him|ends the move"),
    ("outcome", "astray", DELIVERIES, r"(?:fails?|failed|didn't|does not|do not|doesn't|can't|unable) (?:to )?(?:find|reach|pick|feed|get (?:to|on the end of) the)|over-?hits?|over hit|inaccurate|astray|overhit"
     r"|no man's land|does not come off|comes to nothing|nothing comes|breaks down|lacks accuracy|too much (?:power|pace|weight|on)|none of \w+ teammates|misses its target|missed the precision|no one in a position|to be more (?:accurate|precise)|poses no threat|goes begging|loses (?:it|the ball)|advance is stopped|can't beat \w+ man|fails to (?:deliver|produce) a decent|inches away from|cause any problems"),
    ("outcome", "complete", _MOVES | {"tackle"}, r"(?<!to )(?<!only )(?:finds|reaches|picks out|picking out) (?:(?:#'s )?@|a teammate)(?![^.]*\bbut)|gets? past|wins? the ball"
     r"|successful|(?<=and )(?:find|reach) (?:@|a teammate)"),
    ("outcome", "recovered", {"injury"}, r"(?<!unable to )carry on|(?<!unable )to continue|okay again|back in the game|alright"),
    ("outcome", "treated", {"injury"}, r"treatment|medical|physio|treated"),
    ("manner", "punched", DELIVERIES, r"punche[sd]"),
    ("manner", "headed", DELIVERIES, r"head(?:s|ed)? (?:it |the ball )?(?:clear|away|out)|by the head of a defender|head of an opposing player who clears"),
    ("manner", "first_man", DELIVERIES, r"first (?:man|defender)"),
    ("manner", "keeper", DELIVERIES, r"(?:(?:goal)?keeper|off (?:his|her|the) line) [\w ]{0,60}intercepts?|(?:@|(?:goal)?keeper) gets there first|(?:cut|snuffed) out by the (?:goal)?keeper"),
    ("manner", "overhit", DELIVERIES, r"overhits?|over-hits?|too much (?:power|pace|weight|on)|too (?:long|strong)"),
    ("manner", "goal_line", {"shot", "clearance"}, r"goal-line clearance|(?:on|off) the line"),
    ("manner", "early_run", {"offside"}, r"too (?:soon|early)|fails to time"),
    ("body_part", "head", (_TAKEN - {"free_kick"}) | {"clearance", "own_goal"}, r"header|(?<!ball )(?<!it )(?<!his )(?<!her )heads? (?:the ball(?![^.,]* to @)|it(?![^.,]* to @)|the corner|home|in|into|clear|wide|over|just|narrowly|well|off|against|past|an?|at goal)|nod(?:s|ded)?|headed (?:clear|clearance|goal)|by heading|gets (?:his|her) head (?:to|on)|head of @"),
    ("body_part", "left_foot", _TAKEN, r"left-foot(?:ed)?"),
    ("body_part", "right_foot", _TAKEN, r"right-foot(?:ed)?"),
    ("zone", "close_range", _TAKEN, r"close-range|(?:six|6)-yard box|goalmouth(?! scramble)|point-blank"),
    ("zone", "penalty_spot", _FED, r"(?:near|around) the penalty spot|(?:strike|rebound|header|shot|shoots|volley) from the penalty spot"),
    ("zone", "edge_of_box", None, r"edge of the (?:box|area|penalty area|penalty box)|just outside (?:of )?the (?:box|area|penalty area)"),
    ("zone", "long_range", _TAKEN, r"long-range|long distance|from distance|long way out|(?<!too )far out"),
    ("zone", "mid_range", _TAKEN, r"mid-range"),
    ("zone", "outside_box", None, r"(?<!just )outside (?:of )?the (?:box|area|penalty area)"),
    ("zone", "box", _FED | OFFENCES | DEFENDING | {"dribble"}, r"(?:inside|in|centre of) the (?:box|area|penalty area|penalty box)"),
    ("zone", "box", {"anchor"}, r"(?:inside|in) the penalty area"),
    ("zone", "box", {"shot"}, r"(?:darts|way|dribbles|breaks|bursts|run|challenges) into the (?:box|penalty area)"),
    ("zone", "left_wing", _MOVES | OFFENCES | DEFENDING | {"anchor"}, r"(?:from|on|down) the left(?! post| side of)(?: wing| flank)?"),
    ("zone", "right_wing", _MOVES | OFFENCES | DEFENDING | {"anchor"}, r"(?:from|on|down) the right(?! post| side of)(?: wing| flank)?"),
    ("zone", "wing", _MOVES | OFFENCES | DEFENDING | {"anchor"}, rf"{_FROM} the (?:wing|flank|side ?line|side)|out wide"),
    ("assist_from", "left_wing", _OPEN_PLAY, rf"{_SUPPLIED} from the left"),
    ("assist_from", "right_wing", _OPEN_PLAY, rf"{_SUPPLIED} from the right"),
    ("assist_from", "wing", _OPEN_PLAY, rf"{_SUPPLIED} from (?:the (?:wing|flank|side)|out wide)"),
    ("assist_height", "low", _OPEN_PLAY, r"low (?:pass|cross)"),
    ("assist_height", "lofted", _OPEN_PLAY, r"(?:lofted|floated) (?:pass|cross)"),
    ("placement", "wall", {"free_kick", "shot"}, r"(?:into|hits?|hitting|by|against|in) the (?:defensive )?wall|wall of defenders"),
    ("placement", "wide_left", _MISSED, r"(?:wide of|past|around|outside|misse[sd]) the left(?:-hand)? post|wide (?:to|on) the left|misses to the left"),
    ("placement", "wide_right", _MISSED, r"(?:wide of|past|around|outside|misse[sd]) the right(?:-hand)? post|wide (?:to|on) the right|misses to the right"),
    ("placement", "wide", _MISSED, r"(?<!out )(?<!high, )wide"),
    ("placement", "over", _MISSED, r"(?:over|above) the (?:(?:cross)?bar|top)|well over"),
    ("placement", "stands", _MISSED, r"(?:into|in) (?:the stands|orbit|row)"),
    ("placement", "left_post", _MISSED, rf"{_ON_FRAME} the left(?:-hand)? post"),
    ("placement", "right_post", _MISSED, rf"{_ON_FRAME} the right(?:-hand)? post"),
    ("placement", "post", _MISSED, rf"{_ON_FRAME} (?:the|a) post"),
    ("placement", "bar", _MISSED, rf"{_ON_FRAME} the (?:cross)?bar"),
    ("placement", "at_keeper", _MISSED, rf"straight at {_KEEPER}"),
    ("placement", "empty_net", {"goal"}, r"empty net"),
    ("placement", "top_left", _TAKEN, r"top left(?:-hand)? corner"),
    ("placement", "top_right", _TAKEN, r"top right(?:-hand)? corner"),
    ("placement", "bottom_left", _TAKEN, r"bottom left(?:-hand)? corner"),
    ("placement", "bottom_right", _TAKEN, r"bottom (?:the )?right(?:-hand)? corner"),
    ("placement", "left", _TAKEN, rf"left(?:-hand)? side of {_NET}|(?:inside|towards|(?<!close )to|at) the left(?:-hand)? post"),
    ("placement", "right", _TAKEN, rf"right(?:-hand)? side of {_NET}|(?:inside|towards|(?<!close )to|at) the right(?:-hand)? post"),
    ("placement", "centre", _TAKEN, rf"(?:middle|centre) of {_NET}|(?:to|down) the middle"),
    ("placement", "high", _TAKEN, r"(?:roof|top) of (?:the )?net|(?:under|underside of) the (?:cross)?bar"),
    ("via", "post", {"goal"}, r"(?:in off|via|bounces off) the (?:inside of the )?(?:\w+ )?(?:hand )?post"),
    ("via", "bar", {"goal"}, r"(?:in off|via|bounces off) the (?:underside of the )?(?:cross)?bar"),
    ("margin", "narrow", _MISSED, r"(?:just|narrowly|inches|whisker|fraction) (?:high )?(?:wide|over|past|above|off)|by a whisker|narrowly misses"),
    ("margin", "far", _MISSED, r"(?:well|way|miles|(?<!inches )high|far) (?:wide|over|above|off|past)"),
    ("margin", "narrow", {"offside"}, r"close call|tight (?:offside|call)"),
    ("height", "low", _TAKEN, rf"low(?= (?:[\w-]+ ){{0,3}}?{_STRIKE}| into| towards| to)(?! pass| cross)|daisy cutter"),
    ("height", "low", DELIVERIES - {"free_kick"}, r"low"),
    ("height", "lofted", DELIVERIES, r"loft\w+|float(?:s|ed)(?! (?:high|well|just|over))|chip\w*|dinks?|flights|scoop"),
    ("technique", "volley", _TAKEN, r"volley\w*"),
    ("technique", "first_time", _TAKEN, r"first-time"),
    ("technique", "chip", _TAKEN - {"free_kick"}, r"chip(?:s|ped)?(?! pass)|lob|lifts the ball over"),
    ("technique", "deflected", ATTEMPTS, r"deflected|deflection"),
    ("technique", "curled", _OPEN_PLAY, r"curl(?:s|ing)|bends"),
    ("set_piece", "penalty", _FED, r"penalty(?! area| box| spot)|spot-kick|from the spot|(?:scores?|mistake|converts?) from the penalty spot"),
    ("set_piece", "free_kick", _FED, r"(?:direct|straight) from a free kick|direct free kick|for goal with a free kick"),
    ("build_up", "rebound", _FED, r"(?:a|the) rebound|rebound(?:s|ed)"),
    ("build_up", "corner", _FED, r"(?:a|the|resulting|over|'s|executed)(?: (?!top|bottom|far|near)[a-z]+)? corner(?! of)|@'s (?:\w+ )?corner"),
    ("build_up", "free_kick", _FED, r"(?:after|following|with|meets?|from|of|to|heads|turns) (?:a|the|@'s) (?:[\w-]+ )?free kick(?<!direct from a free kick)"
     r"(?<!direct free kick)(?<!straight from a free kick)(?<!for goal with a free kick)|@'s (?:\w+ )?free kick finds|free kick is whipped"),
    ("build_up", "throw_in", _FED, r"throw-in"),
    ("build_up", "cut_back", _FED, r"cut-back"),
    ("build_up", "one_two", _FED, r"one-two"),
    ("build_up", "cross", _FED, r"cross(?:es)?"),
    ("build_up", "through_ball", _FED, r"through ball|defence-splitting|put through|played through"),
    ("build_up", "long_ball", _FED, r"long ball"),
    ("build_up", "counter_attack", _FED, r"counter-attack|on the (?:break|counter)"),
    ("build_up", "solo_run", _FED, r"(?:solo|mazy|weaving|individual) (?:run|effort)|weaves|zig-zags|dribble[sd]?|skips (?:\w+ )?past|slaloms|(?:jinks|dances|tricks) \w+ way|swirls around"),
    ("build_up", "error", _FED, r"(?:a|terrible|catastrophic) (?:mistake|error)"),
    ("build_up", "pass", _FED, r"pass(?:es)?|la(?:id|ying) (?:the ball )?off|squares it|slips (?:it|the ball|@)"),
    ("delivery", "one_two", {"pass"}, r"one-two"),
    ("delivery", "short", DELIVERIES, r"short|nearby teammate"),
    ("delivery", "through", {"pass"}, r"through (?:ball|pass)|ball through|defence-splitting|pass through"),
    ("delivery", "crossfield", {"pass"}, r"crossfield|across the pitch"),
    ("delivery", "long", {"pass"}, r"long (?:ball|pass)"),
    ("delivery", "box", DELIVERIES, r"(?<!waiting )(?<!man )(?<!challenges )(?<!from )(?:into|inside) the (?:box|area|penalty area|penalty box)"),
    ("tempo", "quick", {"corner", "free_kick"}, r"quick(?: \w+)? (?:free kick|corner)|quickly (?:takes?|taken|sending)|speed play up"),
    ("passing", "short", {"possession"}, r"short passes"),
    ("passing", "long", {"possession"}, r"long passes"),
    ("reason", "handball", _FOULS | {"goal"}, r"handball|handl\w+|(?:with|using) \w+ hand|hits the hand"),
    ("reason", "dissent", OFFENCES, r"dissent|out of turn|protests to|loose with \w+ words|saying more than|discuss the decision"),
    ("reason", "dangerous_play", _FOULS, r"dangerous play"),
    ("reason", "shirt_pull", _FOULS, r"pulls the (?:jersey|shirt)|shirt pull"),
    ("reason", "holding", _FOULS, r"holding|holds (?:back|\w+ opponent)|pulling back"),
    ("reason", "trip", _FOULS, r"trip(?:s|ped|ping)?"),
    ("reason", "simulation", OFFENCES, r"simulation|diving|a dive|dived"),
    ("reason", "time_wasting", OFFENCES, r"time-wasting|wasting time"),
    ("reason", "unsporting", OFFENCES, r"unsport\w+"),
    ("reason", "tactical", OFFENCES | {"substitution"}, r"tactical (?:foul|change|substitution)"),
    ("reason", "attacking", {"foul"}, r"(?:offensive|attacking) foul|during an attack(?:ing move)?|foul in attack"),
    ("reason", "injury", {"substitution"}, r"injur\w+|limps"),
    ("reason", "half_time", {"substitution"}, r"half-time|at the break|for the second half|start of the second"),
    ("reason", "foul", CARDS | {"penalty", "goal"}, r"(?<!tactical )foul\w*|tackle|challenge|bringing down|opponent down|players to the ground"),
    ("sanction", "warning", {"foul"}, r"a warning|warned"),
    ("sanction", "no_card", {"foul"}, r"no (?:card|caution)|cards in (?:his|her) pocket|without (?:any )?punishment|didn't receive a yellow|only goes with blowing"),
    ("stop", "great", _MISSED, rf"(?:{_GREAT}) (?:\w+ )?(?:save|stop)|(?:superbly|brilliantly|magnificently) (?:saved|saves|stops)|dive[sd] superbly"),
    ("stop", "good", _MISSED, r"(?:good|fine|decent) save|well saved"),
    ("stop", "easy", _MISSED, rf"(?:comfortable|easy|simple|routine) (?:save|stop)|(?:easily|comfortably) (?:saved|makes a save|kept it out|deals|stopped)|(?:save[sd]|stops it) (?:easily|comfortably)|easy (?:job )?for {_KEEPER}"),
    ("service", "precise", _FED | DELIVERIES, rf"(?:precise|perfect|accurate|inch-perfect|pin-point|pinpoint) {_BALL}"),
    ("service", "dangerous", _FED | DELIVERIES, rf"(?:dangerous|teasing|promising|inviting) {_BALL}"),
    ("service", "good", _FED | DELIVERIES, rf"(?:{_GOOD}) {_BALL}"),
    ("service", "poor", DELIVERIES, rf"poor,? (?:overhit )?{_BALL}|poorly (?:executed|taken)|cross is poor|aim was poor"),
    ("marking", "one_on_one", _OPEN_PLAY, r"one-on-one"),
    ("marking", "space", _OPEN_PLAY, r"(?<!any )space|unmarked|free inside|given time|makes (?:a yard|room)"),
    ("power", "strong", _TAKEN, rf"(?:powerful|strong|fierce|bullet|ferocious|thunderous|venomous) {_SHOT_WORDS}{_STRIKE}"
     r"|smash\w+|blasts|hammers|rifles?|slams|(?:bullet|cannon|rocket|missile) of a shot|piledriver|powers a"),
    ("power", "weak", _TAKEN, r"weak|tame|lacks (?:the |both )?(?:power|pace)|enough power|any power"),
    ("finish", "poor", {"shot"}, rf"poor(?:ly placed)? {_SHOT_WORDS}{_STRIKE}|(?:effort|finish) (?:is|was rather) poor|miskick\w*|mishits"),
    ("finish", "fine", _OPEN_PLAY, rf"(?:{_GREAT}|lovely|beautiful) {_SHOT_WORDS}(?:shot|strike|header|drive|volley|finish|chip|lob|effort)|fine {_SHOT_WORDS}{_STRIKE}"),
    ("chance", "big", {"shot"}, r"(?:huge|big|great|golden|glorious|clear) (?:chance|opportunity)|what a chance|what an opportunity"),
    ("chance", "good", {"shot"}, r"(?:good|promising) (?:scoring )?(?:chance|opportunity)"),
    ("challenge", "late", _FOULS, r"(?<!too )late"),
    ("challenge", "reckless", _FOULS, r"(?:ugly|bad|reckless|horror|awful|horrible|nasty) (?:challenge|tackle|foul)|hacks"),
    ("challenge", "clumsy", _FOULS, r"clumsy|careless(?:ly)?"),
    ("challenge", "rough", _FOULS, r"rough|(?<!that )harsh|hard|tough|heavy|strong|(?:overly-)?aggressive|forceful|fierce|excessive force|over-zealously|thunderous"),
    ("challenge", "sliding", _FOULS, r"slid(?:e|ing) (?:tackle|challenge)"),
    # Only our own lines say what the pictures show.
    ("seen", "celebration", None, r"celebrat\w+"),
    ("seen", "wall", None, r"wall (?:is|lines)"),
    ("seen", "player_down", None, r"player is (?:down|on the ground)"),
    ("seen", "penalty_area", None, r"(?:around|near) the penalty area"),
    ("seen", "midfield", None, r"in midfield"),
]  # fmt: skip
DETAILS = [(name, value, kinds, _compile(pattern)) for name, value, kinds, pattern in _DETAILS]

DISTANCE = re.compile(r"\b(\d{1,2}) metres?\b")
ADDED = re.compile(r"\b(\d{1,2}) (?:additional )?min")
SCORE = re.compile(r"(?<![\d:.-])(\d{1,2})[:-](\d)(?![\d:-])")

# `§` is the person whose role is in question. In order; a person whom none matches is the main player.
ROLES = [
    (role, kinds, re.compile(_either_way(pattern)))
    for role, kinds, pattern in (
        ("keeper", (ATTEMPTS | DELIVERIES) - {"save"}, r"§ (?:\w+ly )?(?:pulls? off|pulled off|came up with a save|is alert, though|who dives|is prepared to|has a clear sight of (?:the|it and makes an? (?:\w+ )?save)|hears the fans|gets a well deserved|doesn't have to worry|manages to pull off|gets there first|collects(?=[.!])|dive[sd]|leaps out|anticipates|shows (?:his|her) brilliant reflexes|easily deals|was (?:alert|ready|helpless)|had no chance|is just a bystander|thwarted (?:him|her)|had to pull off|(?:makes?|produces?) (?:an?|the) (?:\w+ ){0,2}(?:save|stop)\b"
         r"|saves|comes off|is there to (?:gather|collect)|was forced into action|stretches|is (?:alert|prepared)\b.*(?:denies|save)|gathers|smothers|punches|claims|catches|leaps (?:like|to (?:collect|deny))|reads it|thwarts the effort|stops it"
         r"|has a clear view of it|reacts well to deny|is equal|keeps (?:it|the \w+) out|to dive|guesses|denies|the wrong way|(?:is )?beaten|can hear)"
         r"|(?:saved|denied|thwarted|dealt with|claimed|gathered|caught|kept out|(?:save|stop)) (?:by|from) §"
         r"|(?:beats?|beating|past|beyond|troubles?|straight at|close to|keeper|ball over|gloves of|helpless|reach of|save out of|goalkeeping by|easy for|tested|punched clear by) §"
         r"|§, who (?:pulls off|(?:is alert and )?makes an? (?:\w+ )?save)"),
        ("official", None, r"(?:referee,?|(?:shown|seen|sent off|yellow) by|(?:card|look) from|leaves|left) §"
         r"|§ (?:blows (?:his|the|for)|blew|whistles|shows? (?:a|the|him) (?:\w+ )?(?:yellow|red)|(?:\w+ )?signals|interrupt"
         r"|(?:has|had) (?:decided|an easy|a clear (?:sight|view and))|d\w+n't (?:hesitate (?:at all|to (?:show|blow))|think)|couldn't ignore"
         r"|stops the game|ignores|won't tolerate|(?:prepares|makes|decides to make) a (?:[\w-]+ )?(?:subs|change)|gives the last|books|(?:sees|saw) (?:it|the|a foul|an offensive)|has a clear sight (?:and|of it)|agrees|lost patience|pulls out a|has issued|doesn't hesitate at all|rightly decides|could probably|stops (?:the )?play|was willing|makes a (?:switch|half)|is forced to make|has made a change|gives a chance|sends @ on|probably wasn't satisfied)"
         r"|yellow(?: card)? from §|yellow by §|words to §|decision with §|§'s (?:book|decision)"),
        ("player_off", {"substitution"}, r"§ (?:(?:is|will be|who will be|and he is|and is) (?:being )?(?:replaced|substituted|withdrawn|taken off|going off)"
         r"|(?:comes|goes|walks|limps|coming) off|makes way|leaves|left|departs|out\b|can(?:not| be given)|did his best|has picked up|is given a rest|is (?:off|unable|not able)|will not|trots|is leaving|makes his way off|suffers|simply cannot|signals to the bench)"
         r"|(?:replaces|replacing|replace|(?:on|pitch|substitute|end|ends) for|@ for(?= §\.)|has replaced|place of|takes? off|withdraw|injured|tired|game for|over for|(?:all|involvement) from|to substitute|performance of) §"),
        ("player_on", {"substitution"}, r"§ (?:replaces|replacing|will replace|is replacing|(?:comes|coming|is coming|has come|is brought|is) on"
         r"|on for|in\b|joins|for @\.|enters)|(?:replaced by|way for|legs of|orders to|brings? on|sends? on|chance to|off for) §|sends § on|§ will take (?:his|her) place|§ is ready to enter|§ receives a signal"),
        ("fouled", {"penalty"}, r"(?:on|fouls) §"),
        ("fouled", {"penalty", "free_kick", "corner"}, r"§ (?:wins|earns|forces|draws) (?:an?|another) (?:\w+ )?(?:corner|free-kick|penalty|foul)"),
        ("player", {"offside"}, r"but § is (?:caught|flagged)"),
        ("opponent", None, r"(?:foul(?:s|ed|ing)?|challenge|tackle|trip|tripping|trips|holding|handball)(?: on)? §|(?:brings?|bringing) down §|§ (?:is|was) (?:fouled|brought down|tripped)|§ (?:draws|wins) a foul|shirt pull on §"),
        ("opponent", DELIVERIES | {"shot"}, r"(?:blocked|intercepted|cleared|cut out|clear|on the line|thwarted) by (?:the well prepared )?§|§ (?:blocks|intercepts|clears|cuts it out|heads clear|breaks up|(?:heads|hacks|boots) the \w+ (?:away|clear))"),
        ("opponent", DELIVERIES | {"dribble"}, r"(?:but|and the move|^) ?§ (?:is (?:quick\w*|alert|well positioned)|reacts well|reads|displays (?:his ability|great awareness)|shows good awareness|wins the battle|deserves praise|leaps to intercept)"),
        ("opponent", {"penalty"}, r"(?:conceded|trip|foul|handball|challenge) by §|§ (?:concedes|fouls|commits|is penalised|touches the ball with|handles)"),
        ("opponent", {"save"}, r"(?:deny|denies|denying|from) §|§'s"),
        ("assist", {"goal", "shot"}, r"§(?: provide[sd] (?:an|the) assist| with the assist|'s (?:[\w-]+ ){0,2}(?:pass|cross|through ball|long ball|corner|free kick|cut-back|throw-in)| is the provider| knock down"
         r"| cross)|(?:assist(?:ed)?(?: there)?|set up|teed up|put through|free in the area|pass|cross|through ball|long ball|corner(?: kick)?|free kick|cut-back|throw-in|ball in|box|area) (?:by|from|goes to) §(?![^.]*\bmeets)"
         r"|(?:^|[.!] )§ (?:sends|sent|swings|produces|showcases|plays) [^.@]*\b(?:cross|pass)\b[^.@]*\. (?:the perfect pass found )?@"
         r"|(?:^|[.!] )(?:#'s )?§ (?:crosses|finds(?! the net| himself| some| space| enough)|found(?! (?:him|her)self| some| space)|tees up|sets up|picks out|passes|laid|squares|slips|swings|whips|feeds|provides(?= @)|links up|clips|displays great vision|races towards the box before|showcases|takes over|launche[sd]|gets to the ball, slips"
         r"|(?:plays|sends|sprays|slides|puts|produces) (?:it|(?:a|an|the) (?:[\w-]+ ){0,2}(?:pass|cross|ball)))(?=[^.]*@)(?![^.@]*(?:save|deny))"),
        ("receiver", DELIVERIES, r"(?<!opportunity )(?:to|for|towards|into|onto|with|finds?|reach(?:es)?|picks? out|picking out|where|releases?|direction of|positioned|lurking|received by) (?:#'s )?§"
         r"|§ (?:receive[sd]|(?:(?:does|did) (?:his|her) best|tries|attempts|fails) to (?:latch|get on|connect|reach the)|makes a (?:good )?run|was all set to receive|is picked out|meets|latches|picks up a|gets on the end|gets in a good position|finds (?:him|her)self|is unable to control"
         r"|rises high|threatened to latch|was in a good position|almost found|(?:controls|takes a (?:perfect )?touch)|loses the ball after|darts into free)"),
    )
]  # fmt: skip
