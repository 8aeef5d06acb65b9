/* The words around an answer. A sentence comes here without Markdown's marks, and letter case is
 * ignored. A cue that is missing costs a retry, but one too many can play a move that the model did
 * not choose, so those that find an answer are narrow and those that doubt one are wide. */
#include "providers/chat/reading.h"

#define END "[\\s.!。！]*$"
#define CLAUSE "(?:^[-•>\\s]*|[,;:—、]\\s*|\\b(?:so|therefore|thus|hence|and|but)\\s+)"
#define I_WILL "(?:I|we)(?:['’](?:ll|d)| will| shall|(?:['’]m| am) going to|['’]m| am)?"
#define VALUE "([^,;:、]{1,40}?)"
#define JA_CLAUSE "(?:^|[、:：]|ので|ため|から|私は|ここは|今回は|そこで|よって|したがって)\\s*"
#define JA_COPULA "(?:です|だ|である|でした|とします|にします|になります)?"

static const char *const patterns[CUE_COUNT] = {
    [CUE_LABEL] =
        "(?|^.*\\\\boxed\\{(?:\\\\text\\w*\\{)?([^{}]*)\\}.*"
        "|" CLAUSE "[\"']?(?:here(?: is|['’]s) )?(?:(?:my|our|the|final|best|chosen|selected"
        "|corrected|revised)[ _])*(?:move(?: here)?|(?<=my )next move|answer|choice"
        "|(?<=selected |chosen |best )option|action|decision|final"
        "|conclusion)[\"']?"
        "\\s*(?:[:：=→–—]|->?| is\\b:?| will be\\b)\\s*(.*?)"
        "|" JA_CLAUSE "[-・【]?\\s*(?:私の|最終的な|最終|選んだ|打つ|次の)*"
        "(?:回答|答え|解答|着手|最善手|指し手|一手|手|選択|結論|打牌|行動)"
        "\\s*(?:[:：=→】]|は[、:：]?)\\s*(.*?)" JA_COPULA ")" END,
    [CUE_DECLARATION] =
        "(?|" CLAUSE I_WILL " (?:now |therefore |instead )?(?:(?:choose|decide[d]?) to )?"
        "(?:play(?:ing)?|choos(?:e|ing)|pick(?:ing)?|select|recommend|go(?:ing)? "
        "(?:with|for)|st[ai]\\w+ with"
        "|place (?:a|my) \\w+|move to|mean|meant)(?: at| on| the move)?:? (.+?)"
        "|" CLAUSE I_WILL " (?:choose to )?((?:discard|declare|call|pass|pon|chi|kan|riichi)\\b.*?)"
        "|" CLAUSE "(?:let(?:['’]s| me) (?:play|go with)|make that) (.+?)"
        "|^(?:play(?:ing)?|go with):? (.+?)"
        "|" JA_CLAUSE "([^、:：]{1,20}?)\\s*が最善手?" JA_COPULA "|" CLAUSE VALUE
        " (?:it is|is (?:still )?(?:my (?:final )?(?:move|answer|choice)"
        "|(?:the )?(?:best|right|correct)(?: move| choice)?)(?: here)?)"
        "|" JA_CLAUSE "((?:(?!ので|ため|から|は)[^、:：]){1,30}?)\\s*[にをへと]?"
        "(?:打ちます|打つ|置きます|置く|着手します|選びます|選ぶ|選択します|切ります|切る|捨てます"
        "|宣言します|変更します|訂正します|します)(?:ことにします)?)" END,
    [CUE_BARE] =
        "^(?![-•・+]|\\d+[.)] )(.{1,80}?)(?:,? (?:because|since) .*| instead|" JA_COPULA ")" END,
    [CUE_EXPLANATION] = "^(.+?)(\\s+(?:because|since|as|which|to|for|instead|rather|[-–])\\s.*"
                        "|\\s+(?:instead|here)$|\\s*[,;:(（—、].*)",
    [CUE_KEY_VALUE] = "^[-\\s]*[\\[\"']?([\\w-]+)[\"']?\\s*[\\]:：=]+\\s*[\"']?(.+?)[\"',]*" END,
    [CUE_PREFERENCE] =
        "(?|(\\S+(?: \\S+)?) (?:is|would be|looks|seems|may be|might be) (?:\\w+ )?"
        "(?:better|stronger|safer|best|preferable)"
        "|\\b(?:should(?: have)?|rather|better(?: to)?|prefer|switch(?:ing)? to|change to)"
        " (?:(?:play(?:ed)?|choose|pick|be|is) )?(?!than)(\\S+(?: \\S+)?)"
        "|(\\S+(?: \\S+)?) instead(?! of)"
        "|([^、は]{1,12}?)\\s*(?:の(?:方|ほう)が|に変[更え]|[にを]\\S{0,4}べき))",
    [CUE_REJECTION] = "(?|(\\S+(?: \\S+)?) (?:is|was|would be) (?:\\w+ )?"
                      "(?:illegal|not legal|not allowed|bad|wrong|a mistake|a blunder|worse)"
                      "|(?:\\bnot|n['’]t|\\bnever|cannot) (?:play|choose|pick) (\\S+(?: \\S+)?)"
                      "|(?:rather than|instead of) (\\S+(?: \\S+)?)|([^、は]{1,12}?)\\s*ではなく"
                      "|([^、は]{1,12}?)\\s*(?:は|には)(?:悪手|打てな|打てませ|打たな|打ちませ|"
                      "やめ|誤り|間違|反則))",
    [CUE_WITHDRAWAL] =
        "(?:^[(\\s]*(?:(?:but |oh,? )?(?:(?:no|wait|hmm+|oops|sorry|hold on|hang on)"
        "(?:\\s*[,.!…—–-]+|$)|(?:no )?wait(?: no| a \\w+|(?= th| I))|no(?= th| I)"
        "|actually\\b(?!,? (?:an? |(?:this|that|it) also))"
        "|(?:correction|edit|update)\\s*:|on (?:second thoughts?|reflection)|apologies|my mistake"
        "|scratch that|never ?mind)(?:\\s*wait:)?[\\s,:]*"
        "|(?:あっ?、|ちょっと)?(?:いや|違います|正しくは|いえ、|待って(?:ください)?|やはり|"
        "やっぱり|訂正(?:します)?|失礼(?:"
        "しました)?"
        "|すみません|ごめんなさい)[、。:：\\s]*)+"
        "|(?:\\b|(?=n['’]t))(?:take (?:that|it|this) "
        "back|retract|withdraw|disregard|reconsider|rethink|changed? my mind"
        "|(?:ignore|forget|cancel) (?:that|this|my|the "
        "(?:above|JSON|answer|move|first|previous))|no longer want"
        "|(?:not|n['’]t) (?:my (?:final|answer)"
        "|(?:play|choose) (?:that|it|this))|I was wrong|I made a mistake"
        "|(?:that|this|it)(?: move| one)?(?:['’]s| is| was| would be)(?: \\w+)? (?:illegal|wrong"
        "|not (?:legal|allowed|right|correct|valid)|incorrect|invalid|poor|a mistake|a blunder|bad"
        "|(?:just|only) an? (?:example|draft)))"
        "|撤回|別の手を考え|取り消|考え直|間違え[たま]|間違いでした|誤りでした"
        "|(?:これ|それ|この手|その手)は(?:悪手|誤り|間違|反則|打て[なま]|やめ))(.*)",
    [CUE_TURN] =
        /* A contrast or an exclamation. */
    "^\\W*(?:but|however|yet|(?:al)?though|still|except|only|no|nope|nah|oh|ah|um|uh|well|now"
    "|then again|that said|or|on (?!the (?:edge|next)))\\b"
    "|\\b(?:hm+|w?h?oops|ugh|argh|sorry|apolog\\w+|unfortunately|though(?=\\W*$))\\b"
    "|(?<!why)[?？]|[…❌✗]|\\.\\.\\.|~~|^(?:->|→|=>)"
    /* An error, a doubt or a second look. */
    "|\\b(?:instead(?! of)|again|else|different|another (?:move|one|look)|switch\\w*"
    "|re-?(?:do|try|check|count|calc|eval|examin|think|read|vis)\\w*|overlook\\w*"
    "|mis(?:read|count|calc|took|take|judg)\\w*|error|typo|wrong|illegal|invalid|incorrect"
    "|blunder\\w*|occupied|is already|loses|losing|fails|suicid\\w+|too risky|nothing"
    "|unsure|no longer|doubts?|second thoughts|on second|think of it|turns out"
    "|above|previous|ignore|scra(?:p|tch)|placeholder|provisional\\w*|tentativ\\w+"
    "|let(?:['’]s| me| us)|makes? more sense|correction|change[sd]? (?:my|to))\\b"
    /* The first person, a negation or a command, unless it is usual in a reason. */
    "|\\bI\\b(?!(?:['’]ll| will| can| also| then)? (?:cho+se|pick|select|went|play|discard"
    "|keep|kept|win|draw|already|prioriti|fold|defend|stay|gain|get|take|flip|hold|retain"
    "|maintain|avoid|limit|want to|aim|hope|can\\b|(?:have|am)(?! \\w+(?:ed|ing)\\b)"
    "|(?:think|believe) (?:this|it) is (?:the )?(?:best|strong|safe)))"
    "|(?:\\bnot|n['’]t|cannot|\\bnever)\\b(?! (?:give|open|expose|allow|risk|break|lose|deal"
    "|cost|hurt|leave|affect|weaken|need|only|yet|useful|connected|part))"
    "|^(?!\\w+ing|and|so|by|after|with|also|thus|overall|plus|from|in|because)"
    "\\w+ (?:that|it|this)\\b"
    /* The same in Japanese. */
    "|しかし|でも(?!あ)|だが|ただ[し、]|ところが|けれど|とはいえ|ましたが|やはり|やっぱ"
    "|おっと|待[てっ][よて]|しまい|しまっ|ていました|でした|違[えいっ]|誤|ミス|見落"
    "|改めて|再[考検計]|もう一度|直し|やめ|無し|なしで|撤回|変更|別の|代わり"
    "|悪手|反則|だめ|ダメ|駄目|^(?!.*相手).*(?:打て|置け|返せ|切れ|でき)(?:ない|ません)",
    [CUE_SUPPORT] =
        /* A statement in the present tense. */
    "^(?:the|my|I|\\w+s) (?:\\S+ ){0,4}?(?:is|are|am|ha(?:s|ve)|stays?|remains?)(?: \\S+){3}"
    "|^\\W*(?:this|that|it)(?: (?:move|play|discard|choice|tile|square))?(?: also| \\w+ly)?"
    " (?!looks|seems|appears|was|is\\b)\\w+s\\b"
    "|^[-•\\s]*(?:leave|open|give|set|force|create)s\\b"
    "|(?:を目指し|[にく]なり|にでき|を作り|を進め)ます|^これ[でに]|^この一?手[でには]"
    /* A heading. */
    "|^\\W*(?:(?:(?:brief|short|my) )?(?:reason\\w*|explanation|why|rationale|justification"
    "|analysis|confidence|note|strategy|plan)\\b|next\\b|I (?:chose|picked|selected|went)\\b"
    "|理由|根拠|解説|説明|自信)"
    /* A cause, an aim or praise. */
    "|\\b(?:because|since|so that|keep|maintain|preserv|retain|secur|tak(?=es|ing)|flip|captur"
    "|limit|restrict|reduc|minimi[sz]|maximi[sz]|avoid|prevent|den(?=ie|y)|block|protect|gain"
    "|improv|strengthen|control|build|develop|advanc|complet|isolated|safe)"
    "|\\b(?:is|['’]s) (?:the |an? |my )?(?:\\w+ )?"
    "(?:best|better|strong|solid|good|quiet|correct|legal|least|standard|answer|move|choice)"
    "|ため|ので|からです|を残|を保|維持|確保|安全|有利|最善|減ら|抑え|防[ぎぐげ]|避け"
    "|狙[いえう]|狭め|孤立|不要|好手|良い手|効率",
    [CUE_ASIDE] =
        "\\b(?:opponent|they|black|white|next|after|later|if|unless|than|instead of|over"
        "|unlike|whereas|while)\\b|\\S+ would (?:give|open|allow|lose|expose|break|risk)"
        "|\\b(?:pair|keep|leav|block|flip|preserv|maintain|retain|wait|accept|avoid|complet)"
        "|相手|次に|[^、]*(?:を残|を保|待ち|より|だと|に打つと|を切ると)",
    [CUE_COURTESY] = "^(?:(?:I )?hope (?:this|that) helps|good luck|your (?:turn|move)|thank\\w*"
                     "|(?:please )?let me know|would you like|feel free|よろしく|以上です|ご参考)"
                     "|^(?:[-\\s.|+_=}。]|\\b[a-z0-9]\\b|</\\w+>|[とに]します|です)*$",
    [CUE_FINAL] = "\\b(?:final(?:ly)?|corrected|revised)(?:\\b|_)|最終|結論|修正",
    [CUE_CONCLUSION] = "^(?:so|therefore|thus|better|instead)\\b|\\b(?:my (?:answer|move|choice)"
                       "|is better|better one|(?:I|and) "
                       "(?:choose|play))\\b|^answer|よって|したがって|回答|答え|代わりに",
    [CUE_EXAMPLE] =
        "\\b(?:(?<!your |the )examples?|e\\.g|for instance|draft|tentative\\w*|candidate(?= "
        "?\\w?:)|alternative(?:ly)?"
        "|what not to|one option|another option|second[ -]best|runner-up|rejected|initially|at "
        "first"
        "|(?:first|initial) (?:thought|idea|instinct|answer)|previous answer"
        "|(?:opponent|they) \\w+ (?:reply|answer|respond)"
        "|might (?:answer|say|play)|could (?:answer|say|play)|(?:not|n['’]t) (?:answer|play))\\b"
        "|\\b(?:worst|trap)\\b|^(?:avoid|bad|wrong|option \\w|(?:legal |available "
        ")?(?:moves|options)):$|~~$"
        "|例えば|たとえば|例[:：]|下書き|仮の|候補[:：は]|次善|別案|最初は",
    [CUE_CONDITION] =
        "\\b(?:if|unless|suppose|when|maybe|perhaps|might|could|would|either|or|but|later|next"
        "|usually|normally|initially|at first|example|opponent['’]s|actually|no wait)\\b|[?？]"
        "|, (?:wait|no)\\b[,.]?(?! \\w)"
        "|もし|なら|たら|れば|場合|かも|または|あるいは|相手[はがの]$|最初|例えば",
    [CUE_NEGATION] =
        "(?:\\b(?:not|never|avoid|like|such as|than|instead of|consider\\w*|about"
        "|tempt\\w*|suppose|try|if|maybe|perhaps|might|could|would be|played|answered|wrote|said"
        "|thought of)|n['’]t)\\b(?!.*\\b(?:and|so I) (?:choose|play))[^,;:]*$",
    [CUE_UNREAL] =
        "\\b(?:if|unless|suppose|otherwise|had I|(?:last|previous|next) (?:turn|time|move)|earlier"
        "|(?<!I |we |that |which |what )(?:would|might|could)|sample|template|for reference"
        "|(?:likely|expected|opponent['’]s) (?:\\w+ )?(?:reply|response|answer|move))\\b"
        "(?!.*\\b(?:so|but|therefore|here is|here['’]s|(?:move|answer|choice) is)\\b)"
        "|(?:なら|場合|前回|もし|相手の(?:応手|返し))(?!.*(?:ので|ため|よって|したがって|が、))",
    [CUE_HANDS_OVER] =
        "(?:[:：→>=、,—–.!。！{[(-]|<\\w+>|\\b(?:I|we)(?:['’]\\w+| will| shall)? "
        "(?:play|choose|pick|select"
        "|go with|answer|mean)|and (?:choose|play)|(?:answer|move|choice|one|reply|response) is"
        "|^(?:so|actually|json|answer|final\\w*|assistant)|(?:回答|答え|着手|結論)は)$",
    [CUE_CLOSES] = "^[`*$\\s]*(?:$|[-.,!。！\\]}<({—–]|(?-i:[A-Z])|is (?:my|the (?:best|answer|move"
                   "|final))|because|since|です|[とに]します|を選び|理由|こ[れの])",
};

bool cue_find(Cue cue, const char *sentence, CueMatch *match)
{
    static GRegex *compiled[CUE_COUNT];
    g_autoptr(GMatchInfo) info = NULL;
    int start = 0;

    if (*sentence == '\0') {
        return false;
    }
    if (g_once_init_enter(&compiled[cue])) {
        g_once_init_leave(&compiled[cue], g_regex_new(patterns[cue], G_REGEX_CASELESS, 0, NULL));
    }
    if (!g_regex_match(compiled[cue], sentence, 0, &info)) {
        return false;
    }
    if (match != NULL) {
        char *first = g_match_info_fetch(info, 1);
        char *second = g_match_info_fetch(info, 2);

        g_match_info_fetch_pos(info, 0, &start, NULL);
        cue_match_clear(match);
        *match = (CueMatch){g_strndup(sentence, start), first != NULL ? first : g_strdup(""),
                            second != NULL ? second : g_strdup("")};
    }
    return true;
}

void cue_match_clear(CueMatch *match)
{
    g_clear_pointer(&match->before, g_free);
    g_clear_pointer(&match->first, g_free);
    g_clear_pointer(&match->second, g_free);
}
