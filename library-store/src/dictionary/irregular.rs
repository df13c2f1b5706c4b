//! English words that no rule for endings leads back from. Few dictionaries list them.

/// Each word, and then its forms.
const FORMS: &str = "arise arose arisen, awake awoke awoken, bad worse worst, be am is are was were been being wast wert, \
    bear bore borne born, beat beaten, become became, befall befell befallen, beget begat begot begotten, \
    begin began begun, behold beheld, bend bent, bereave bereft, beseech besought, bestride bestrode, bid bade bidden, \
    bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought, \
    build built, burn burnt, buy bought, catch caught, chide chid, child children, choose chose chosen, \
    cleave clove cleft cloven, cling clung, clothe clad, come came, creep crept, criterion criteria, deal dealt, \
    dig dug, do did does done doth dost didst, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, \
    dwell dwelt, eat ate eaten, fall fell fallen, far farther farthest further furthest, feed fed, feel felt, \
    fight fought, find found, flee fled, fling flung, fly flew flown, foot feet, forbear forbore forborne, \
    forbid forbade forbidden, foresee foresaw foreseen, foretell foretold, forget forgot forgotten, \
    forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen, get got gotten, gild gilt, gird girt, \
    give gave given, go went gone, good better best, goose geese, grind ground, grow grew grown, hang hung, \
    have has had hath hast, hear heard, heave hove, hew hewn, hide hid hidden, hold held, keep kept, kneel knelt, \
    know knew known, lay laid, lead led, lean leant, leap leapt, learn learnt, leave left, lend lent, lie lay lain, \
    light lit, lose lost, louse lice, make made, man men, mean meant, meet met, mistake mistook mistaken, mouse mice, \
    overcome overcame, overtake overtook overtaken, ox oxen, partake partook partaken, pay paid, penny pence, \
    phenomenon phenomena, rend rent, ride rode ridden, ring rang rung, rise rose risen, run ran, say said saith, \
    see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shear shorn, shine shone, \
    shoe shod, shoot shot, show shown shewn, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, \
    slay slew slain, sleep slept, slide slid, sling slung, slink slunk, smell smelt, smite smote smitten, sow sown, \
    speak spoke spake spoken, speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat, spoil spoilt, \
    spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewn, \
    stride strode stridden, strike struck stricken, string strung, strive strove striven, swear swore sworn, \
    sweep swept, swell swollen, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, \
    think thought, thrive throve, throw threw thrown, tooth teeth, tread trod trodden, undergo underwent undergone, \
    understand understood, undertake undertook undertaken, undo undid undone, uphold upheld, wake woke woken, \
    wear wore worn, weave wove woven, weep wept, win won, wind wound, withdraw withdrew withdrawn, \
    withhold withheld, withstand withstood, work wrought, wring wrung, write wrote written";

/// The word that a folded word is an irregular form of.
pub(super) fn base(form: &str) -> Option<&'static str> {
    let words = FORMS.split(", ").find(|words| words.split(' ').skip(1).any(|listed| listed == form))?;
    words.split(' ').next()
}
