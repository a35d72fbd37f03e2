package catalog

// The crossover setting of the genetic algorithm.
var (
	SettingCrossover  = Message{"Crossover", "交叉算子"}
	DescribeCrossover = Message{"how two parents are recombined; order and pmx are for permutations", "两个父代如何重组；order 和 pmx 用于排列"}
)

// Phases and panes of the genetic algorithm.
var (
	GeneticSelect  = Message{"select", "选择"}
	GeneticCross   = Message{"cross", "交叉"}
	GeneticMutate  = Message{"mutate", "变异"}
	GeneticReplace = Message{"replace", "替换"}

	GeneticPopulation  = Message{"Population", "种群"}
	GeneticPositions   = Message{"Positions", "种群分布"}
	GeneticWheel       = Message{"Roulette wheel", "轮盘"}
	GeneticTournaments = Message{"Tournaments", "锦标赛"}
	GeneticTruncation  = Message{"Truncation", "截断选择"}
	GeneticCredits     = Message{"Credits", "期望值"}
	GeneticMutation    = Message{"Mutation", "变异"}
	GeneticChildren    = Message{"Children", "子代"}
	GeneticSurvival    = Message{"Survival", "生存竞争"}
)

// Headings, notes and legends of the genetic algorithm.
var (
	GeneticChromosome     = Message{"Chromosome", "染色体"}
	GeneticDecoded        = Message{"Decoded", "解码"}
	GeneticViolation      = Message{"Violation", "违反量"}
	GeneticFitness        = Message{"Fitness", "适应度"}
	GeneticShare          = Message{"F ÷ ΣF", "选择概率"}
	GeneticPicks          = Message{"Picks", "选中"}
	GeneticSurvivalColumn = Message{"Result", "结果"}
	GeneticDraws          = Message{"Draws", "随机数"}
	GeneticPointers       = Message{"Pointers", "指针"}
	GeneticCutoff         = Message{"cut-off", "截断线"}
	GeneticNoCredit       = Message{"out", "退出"}
	GeneticCopyOf         = Message{"copy of %s", "复制自%s"}

	GeneticOnePoint    = Message{"one-point, after locus %s", "单点交叉，第%s位之后"}
	GeneticTwoPoint    = Message{"two-point, loci %s to %s", "两点交叉，第%s至%s位"}
	GeneticUniform     = Message{"uniform, by a random mask", "均匀交叉，随机掩码"}
	GeneticOrder       = Message{"order, keeping loci %s to %s", "顺序交叉，保留第%s至%s位"}
	GeneticMapped      = Message{"PMX, swapping loci %s to %s", "部分映射交叉，交换第%s至%s位"}
	GeneticDonor       = Message{"donor, weight %s", "差分个体，权重%s"}
	GeneticNoInversion = Message{"inver-over, no reversal", "反序交叉，未反转"}
	GeneticInversion   = Message{"reversals: %s, last joins %s–%s", "反转%s次，末次连接%s–%s"}

	GeneticElite     = Message{"★ elite", "★ 精英"}
	GeneticSurvived  = Message{"✓ survives", "✓ 存活"}
	GeneticNotElite  = Message{"not elite", "非精英"}
	GeneticOutranked = Message{"outranked", "排名靠后"}
	GeneticDuplicate = Message{"same score", "得分重复"}
	GeneticCrowded   = Message{"crowded out", "同族更优"}
	GeneticEvicted   = Message{"evicted", "让位精英"}

	GeneticFittestLegend  = Message{"★ fittest", "★ 最优个体"}
	GeneticFeasibleLegend = Message{"★ fittest · ✗ infeasible, so ranked by violation", "★ 最优个体 · ✗ 不可行，按违反量排名"}
	GeneticRelaxedLegend  = Message{"★ fittest · ✗ infeasible, but tolerated for now", "★ 最优个体 · ✗ 不可行，但约束暂时放宽"}
	GeneticCrossLegend    = Message{"↕ from the other parent · ~ changed · ┃ cut", "↕ 取自另一父代 · ~ 有改变 · ┃ 切点"}
	GeneticMutateLegend   = Message{"↓ mutated locus, with the child before and after", "↓ 变异位，上下为变异前后的子代"}
	GeneticSurvivalLegend = Message{"P parent · C child · crowded out by a better relative", "P 父代 · C 子代 · 同族：一个父代及其子代"}

	GeneticMemberLayer   = Message{"member", "个体"}
	GeneticFittestLayer  = Message{"fittest", "最优"}
	GeneticSelectedLayer = Message{"selected", "选中"}
	GeneticRejectedLayer = Message{"not selected", "未选中"}
	GeneticParentLayer   = Message{"parent", "父代"}
	GeneticChildLayer    = Message{"child", "子代"}
	GeneticBeforeLayer   = Message{"before", "变异前"}
	GeneticAfterLayer    = Message{"after", "变异后"}
	GeneticSurvivorLayer = Message{"survivor", "存活"}
	GeneticDroppedLayer  = Message{"dropped", "淘汰"}
)

// Captions of the genetic algorithm.
var (
	GeneticInitial      = Message{"The initial population has %s random chromosomes.", "初始种群含%s条随机染色体。"}
	GeneticRestart      = Message{"Progress stalled, so restart %s draws %s new chromosomes.", "进展停滞，第%s次重启，重新生成%s条染色体。"}
	GeneticGeneration   = Message{"This generation has %s members.", "本代有%s个个体。"}
	GeneticSinceRestart = Message{"These %s members descend from restart %s.", "本代的%s个个体源自第%s次重启。"}
	GeneticFittestIs    = Message{"The fittest is %s, with objective %s.", "最优个体为%s，目标值为%s。"}
	GeneticNearestIs    = Message{"The fittest is %s, which violates the constraints by %s.", "最优个体为%s，其约束违反量为%s。"}
	GeneticRelaxed      = Message{"Constraints are relaxed.", "约束暂时放宽。"}

	GeneticSpinCaption       = Message{"%s spins choose the parents. The fittest, %s, has F ÷ ΣF = %s ÷ %s = %s of the wheel, and wins %s of them.", "轮盘转动%s次选出父代。最优个体%s占轮盘的 F ÷ ΣF = %s ÷ %s = %s，被选中%s次。"}
	GeneticUniversalCaption  = Message{"One spin sets %s evenly spaced pointers. The fittest, %s, has F ÷ ΣF = %s ÷ %s = %s of the wheel, and gets %s of them.", "轮盘转动一次，放置%s个等距指针。最优个体%s占轮盘的 F ÷ ΣF = %s ÷ %s = %s，被选中%s次。"}
	GeneticTournamentCaption = Message{"In each of %s tournaments, the fitter of two random members becomes a parent. In the first, %s (%s) meets %s (%s), and %s wins.", "共%s场锦标赛，每场随机抽两个个体，适应度高者成为父代。第一场%s（%s）对%s（%s），%s胜出。"}
	GeneticLocalCaption      = Message{"In each of %s tournaments, two members within 2 of the child's index on a ring compete. In the first, %s (%s) meets %s (%s), and %s wins.", "共%s场锦标赛，参赛者取自环上距子代位置 2 以内的个体。第一场%s（%s）对%s（%s），%s胜出。"}
	GeneticTruncationCaption = Message{"Only the best %s of %s may be parents, down to fitness %s. Each of %s picks is drawn from them with equal probability.", "只有前%s名（共%s个）可作父代，最低适应度为%s。从中等概率抽取%s次。"}
	GeneticExpectedCaption   = Message{"%s starts with credit F ÷ mean F = %s ÷ %s = %s. Each of %s spins charges its pick 0.5 to cross or 1 to be copied. Below 0, it is out.", "%s的期望值为 F ÷ 平均 F = %s ÷ %s = %s。轮盘转动%s次，选中后交叉扣 0.5，复制扣 1，低于 0 即退出。"}

	GeneticCrossCaption        = Message{"With pc = %s, crossover makes %s of %s children, and copying makes %s.", "pc = %s，交叉产生%s个子代（共%s个），复制产生%s个。"}
	GeneticCrossExample        = Message{"%s and %s give %s (%s).", "%s与%s产生%s（%s）。"}
	GeneticDifferentialExample = Message{"Differential: %s = %s, within bounds.", "差分交叉：%s = %s，不超出取值范围。"}
	GeneticInversionExample    = Message{"Inver-over reverses parts of %s to put %s beside %s, as in %s, giving %s.", "反序交叉反转%s的片段，使%s与%s像在%s中那样相邻，得到%s。"}
	GeneticNoInversionExample  = Message{"Inver-over: %s already has the adjacency drawn from %s, so %s is a copy.", "反序交叉：%s已有从%s抽到的相邻关系，%s即其副本。"}
	GeneticRateCaption         = Message{"Each locus mutates with pm = %s. Of %s loci, %s changed, in %s of %s children.", "每位以 pm = %s的概率变异。%s位中有%s位改变，涉及%s个子代（共%s个）。"}
	GeneticAutoCaption         = Message{"Every copy of a parent mutates, and 10% of other children: %s of %s changed.", "与父代相同的子代必定变异，其余有 10% 变异：%s个子代改变（共%s个）。"}
	GeneticReplaceCaption      = Message{"The children compete with the best %s of %s parents. The next generation has %s of the children and %s of the parents.", "子代与前%s名父代（共%s个）竞争。%s个子代和%s个父代存活。"}
	GeneticEliteCaption        = Message{"Elitism keeps %s.", "精英%s得以保留。"}
)
