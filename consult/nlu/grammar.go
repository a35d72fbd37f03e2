package nlu

import (
	"strings"
	"sync"
)

// A tokenRole is the grammatical function of a word, independent of any base.
type tokenRole uint8

const (
	roleContent       tokenRole = iota
	roleStopWord                // carries no meaning for any base
	roleInterrogative           // makes its clause a question
	roleNegation                // negates what follows it, or else what it ends
	roleHedge                   // marks its clause as uncertain, so that it gives no answer
	roleBound                   // makes the adjacent number a limit or an age, not an exact value
	roleAnd                     // "and", which ends a negation
	roleOr                      // "or", which extends a negation
	roleClauseBreak             // ends a clause
	roleLiteral                 // a number, a date or a quoted text
	roleDegree                  // such as "high"; content that has no meaning without its fact
)

var wordsByRole = map[tokenRole]string{
	roleStopWord: `a an the this that these those it its i me my we us our you your he him his she her they them their whose there here
		is are was were be been being am has have had having do does did will would can could should shall may might must
		of to in on at for from by as into onto about around over up out another only exactly roughly approximately worth within per so then than too also just still now very quite really rather
		some any all each every such much many please hi hello thanks tell show give let want wants wanted wanting need needs needed needing like
		get gets got getting ask asks asking look looks seem seems help make take go going yes true s ve d ll m re
		的 地 得 了 着 过 是 有 在 为 和 把 被 给 对 从 向 于 以 也 都 还 就 才 又 很 挺 太 已 已经 正在 比较 非常 有点 有些 一点 一些 一下 一直 十分
		我 我们 你 您 他 她 它 他们 这 那 这个 那个 这里 一个 一家 一位 一名 一笔 个 每 既 该 请 请问 想知道 想问 帮 帮忙 想 要 需要 能 可以 会 吧 啊 呀 大约 大概 左右 约 目前 现在
		测得 测出 测出来 只有 到了 涨到 升到 降到 升至 降至 改成 变成 变为 这家 我家 再 达 达到 定为 设为 改为 调整为 调整到 提高到 提高至 增加到 上升到 降低到 下降到 减少到`,
	roleInterrogative: `what which who how when where why whether
		吗 呢 么 什么 怎么 怎样 怎么样 怎么办 如何 多少 多大 几 哪 哪些 哪个 哪种 是否 能否 可否 是不是 有没有 能不能 会不会 要不要 可不可以 行不行 行吗 该不该`,
	roleNegation: `no not non never none neither without false absent cannot rid unable nothing nobody isnt arent wasnt dont doesnt didnt hasnt havent cant wont
		不 没 没有 没看到 没发现 没见到 没找到 未发现 用光 超时 无法 未能 失败 用完 无 未 非 否 并非 不是 从未 不存在`,
	roleHedge:       `unsure unknown uncertain maybe perhaps worried afraid 担心 没查 没测 没试 不知道 不清楚 不确定 也许 未知`,
	roleBound:       `ago old under above below exceeds 超过 不到 不足 以上 以下 多于 少于 大于 小于 低于 高于 至少 至多 岁 年前 第`,
	roleAnd:         `and with plus against 且 而且 并且`,
	roleOr:          `or nor 或 或者 、`,
	roleClauseBreak: `but however although though while if because 而是 但 但是 不过 可是 如果 因为`,
	roleDegree: `high low medium good bad poor normal other large small big long short mild serious own
		高 低 中 好 差 大 小 较`,
}

// rolesByIdiom gives the role of multi-word English phrases.
var rolesByIdiom = map[string]tokenRole{
	"not know": roleHedge, "not sure": roleHedge, "no idea": roleHedge,
	"not checked": roleHedge, "not tested": roleHedge, "not tried": roleHedge, "not looked": roleHedge, "run out": roleNegation, "ran out": roleNegation,
	"not sampled": roleHedge, "give or": roleStopWord, "rather than": roleNegation, "instead of": roleNegation,
	"more than": roleBound, "less than": roleBound, "fewer than": roleBound, "at least": roleBound, "at most": roleBound,
}

var rolesByWord = sync.OnceValue(func() map[string]tokenRole {
	roles := map[string]tokenRole{}
	for role, words := range wordsByRole {
		for word := range strings.FieldsSeq(words) {
			roles[word] = role
		}
	}
	return roles
})

// neutralPredicates follow a fact's name without implying yes or no: a normal link is up, but
// normal vibration is none.
var neutralPredicates = []string{"normal", "fine", "ok", "正常"}

// negativePredicates are stems that follow a fact's name and mean no: "the link is down".
const negativePredicates = " down off fail gon mis dead broken stop tim unreach unavail timeout "

// resultComplements follow 不 to say that a verb has no result, as in 连不上.
const resultComplements = " 上 通 开 了 出 着 见 动 进 亮 成 行 "

// falseNegations are Chinese words that begin with a negation but negate nothing.
var falseNegations = []string{"无线", "无论", "非银", "不动产", "不饱和", "不及格", "不锈"}

// postfixBounds are the roleBound words that apply only to the preceding number.
const postfixBounds = " ago old 岁 年前 以上 以下 "

// implicitNegations are stems that negate what follows, unless they are part of its name.
const implicitNegations = " lost mis lack quit stop ex forgot pas past finish complet "

// nonNounEndings are the usual endings of English verbs, adjectives and adverbs.
var nonNounEndings = []string{"s", "ed", "ing", "ly", "al", "able", "ive"}

// ageKeywords identify a fact as a person's age.
var ageKeywords = []string{"age", "old", "龄", "纪", "岁"}

// questionOpeners make an English clause a question when they come first.
const questionOpeners = " is are am does do can could should will would shall "

// adjunctMarkers are stems that detach a number from the preceding word: "for 5 years" is not
// that word's value.
const adjunctMarkers = " for over at on a an with after sinc want wants wanting need needs needing ask asks 想 要 需要 "

// A number measures a difference if one of comparatives follows it, or if it follows one of
// changeVerbs with none of changeTargets between.
const (
	comparatives  = " higher lower warmer colder hotter cooler too "
	changeVerbs   = " 涨 降 升 跌 增 减 加 少 多 高 低 "
	changeTargets = " 为 是 在 有 达到 到了 "
)

// distributives are the stop words that distinguish the alias "per child" from "child".
const distributives = " each per 每 "

// classifiers are Chinese measure words, which show that a number counts a noun.
const classifiers = " 人 户 家 台 件 辆 份 条 只 笔 位 张 本 亩 号 期 倍 棵 株 艘 箱 间 套 页 种 项 门 科 层 米 克 股 片 头 批 趟 站 盆 "

// countingWords are Chinese measure words that count people or things, and so never a quantity with a unit.
const countingWords = " 个 名 次 "

// verbParticles distinguish opposite phrasal verbs, such as "check in" and "check out".
const verbParticles = " in out "

// copulas link a subject to its predicate.
const copulas = " is are was were does do did has have will can "

// measureWords are stems that may follow a number without identifying what it counts.
const measureWords = " point degre 分 级 度 个 名 次 档 "
