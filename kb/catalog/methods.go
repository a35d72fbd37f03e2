package catalog

// Display names of the methods.
var (
	MethodTree        = Message{"Rule induction", "规则归纳"}
	MethodBackprop    = Message{"Back-propagation", "反向传播网络"}
	MethodPerceptron  = Message{"Perceptron", "感知机"}
	MethodHopfield    = Message{"Hopfield network", "Hopfield 网络"}
	MethodBAM         = Message{"Bidirectional associative memory", "双向联想记忆"}
	MethodBoltzmann   = Message{"Boltzmann machine", "玻尔兹曼机"}
	MethodART         = Message{"Adaptive resonance", "自适应共振"}
	MethodCompetitive = Message{"Competitive learning", "竞争学习"}
	MethodGenetic     = Message{"genetic algorithm", "遗传算法"}
	MethodAnneal      = Message{"simulated annealing", "模拟退火"}
	MethodClimb       = Message{"hill climbing", "爬山法"}
	MethodEnumerate   = Message{"generate-and-test", "生成-测试法"}
)

// Descriptions of the settings of methods.
var (
	DescribeSearchMethod      = Message{"the search method", "求解方法"}
	DescribeOptimizerSeed     = Message{"the random seed; the same seed gives the same result", "种子相同，结果就相同"}
	DescribeEvaluations       = Message{"the maximum number of candidates to evaluate", "最多尝试多少个候选解"}
	DescribeKeep              = Message{"the number of best solutions to keep", "保留多少个最好的解"}
	DescribeTarget            = Message{"stop at a feasible solution whose objective reaches this value", "可行解达到此值即停止"}
	DescribeStagnation        = Message{"stop after this many generations without a better solution; 0 for never", "连续这么多代没有更好的解即停止；0 表示不停止"}
	DescribePopulation        = Message{"chromosomes per generation, or parallel annealing or hill-climbing chains", "每代的染色体数，或同时退火、爬山的点数"}
	DescribeSelection         = Message{"how parents are chosen", "如何选择父代"}
	DescribeFitness           = Message{"how the objective is scaled to a selection probability", "如何把目标值换算为轮盘份额"}
	DescribeCrossoverRate     = Message{"the probability that a child is made by crossover", "子代由两个父代交叉产生的概率"}
	DescribeMutationRate      = Message{"the probability that each bit, gene or position mutates; auto mutates copies, and a few other children", "每个二进制位、基因或位置的变异概率；auto 只变异与父代相同的子代及少数其他子代"}
	DescribeElite             = Message{"the number of best parents that compete with the children to survive, of which the fittest always does; auto for all", "多少个最好的父代与子代竞争，其中最优者必定保留；auto 表示全部"}
	DescribeRestart           = Message{"restart after this many generations without progress; 0 for never", "连续这么多代没有进展即重新开始；0 表示不重新开始"}
	DescribeBits              = Message{"encode each real number in this many bits; 0 for no encoding", "每个实数编码为多少位；0 表示不编码"}
	DescribeMaxStates         = Message{"the maximum number of states to expand", "最多扩展多少个状态"}
	DescribeLookahead         = Message{"how many moves to look ahead in a game", "博弈时向前看多少步"}
	DescribeModelSeed         = Message{"the random seed", "固定所有随机选择"}
	DescribeHeldOut           = Message{"the fraction of rows held out to test the trained model", "留作最终测试的行所占比例"}
	DescribeValidation        = Message{"the fraction of the other rows used for early stopping, if that is 20 rows or more", "其余行中用于判断何时停止的比例（须满 20 行）"}
	DescribeScaling           = Message{"how inputs are scaled; none leaves them unchanged", "none 表示数值不经缩放直接输入"}
	DescribeTreeDepth         = Message{"the maximum depth of the tree", "得出结论前最多划分几次"}
	DescribeLeaves            = Message{"the maximum number of rows in the table", "决策表最多有多少行"}
	DescribeSupport           = Message{"the minimum number of cases on each side of a split", "阈值或集合的每一侧至少有多少个样本"}
	DescribeVigilance         = Message{"how similar a cluster's members must be; higher makes more clusters", "同一类的成员须有多相似；越高则类越多"}
	DescribeMaxClusters       = Message{"the maximum number of clusters", "最多分为多少类"}
	DescribeClusters          = Message{"the number of clusters", "分为多少类"}
	DescribeCompetitiveEpochs = Message{"passes over the cases", "遍历样本的轮数"}
	DescribeCompetitiveRate   = Message{"the initial learning rate of the winning unit", "开始时获胜单元移动的幅度"}
	DescribeHiddenUnits       = Message{"the number of hidden units", "隐单元的个数"}
	DescribeBoltzmannEpochs   = Message{"the number of training rounds, of 500 cases each", "学习的轮数，每轮 500 个样本"}
	DescribeBoltzmannRate     = Message{"the initial learning rate", "初始学习率"}
	DescribeHiddenLayers      = Message{"the units in each hidden layer, as in [16, 8]", "各隐层的单元数，如 [16, 8]"}
	DescribeActivation        = Message{"the hidden units' activation; step (0/1) and sign (±1) make a perceptron", "隐单元的激活函数；step（0/1）和 sign（±1）构成感知器"}
	DescribeLoss              = Message{"the loss function for classification", "学习分类时要降低的损失"}
	DescribeOptimizer         = Message{"the weight update rule; sgd is the textbook's", "sgd 是教科书中的更新方法"}
	DescribeLearningRate      = Message{"the learning rate; 0 picks one, and lowers it whenever learning stalls", "学习率；0 表示自动选取，并在学习停滞时调低"}
	DescribeWeightDecay       = Message{"adam's weight decay; 1 is scaled to the size of the network and the data", "adam 把权值拉向零的力度；1 表示与网络和数据的规模相称"}
	DescribeBatchSize         = Message{"the number of rows per update", "每处理多少行更新一次"}
	DescribeRowOrder          = Message{"the order of the rows in an epoch", "每轮中各行的顺序"}
	DescribeInitialWeights    = Message{"the initial weights, by layer, then by source unit", "初始权值，先按层、再按来源单元排列"}
	DescribeInitialBiases     = Message{"the initial biases, by layer", "初始偏置，按层排列"}
	DescribeMaxEpochs         = Message{"stop after this many passes over the rows", "训练这么多轮即停止"}
	DescribeEarlyStopping     = Message{"stop when validation loss hasn't improved for this many epochs (more on few rows); 0 is never", "验证损失连续这么多轮没有改善即停止（行数少时会多等几轮）；0 表示不停止"}
	DescribeMinChange         = Message{"stop when an epoch changes every weight by less than this", "一轮中所有权值的变化都小于此值即停止"}
	DescribeErrorRate         = Message{"stop when an epoch's error rate is below this", "一轮的错误率低于此值即停止"}
)

// Constraints on a setting's value. Each follows the setting's name.
var (
	ExpectNumber          = Message{"must be a number", "须为数字"}
	ExpectRange           = Message{"must be from %v to %v", "须为 %v 到 %v 的数"}
	ExpectInteger         = Message{"must be a whole number from %v to %v", "须为 %v 到 %v 的整数"}
	ExpectChoice          = Message{"must be one of %s", "须为 %s 之一"}
	ExpectNumberList      = Message{"must be a list of numbers from %v to %v", "须为一组 %v 到 %v 的数"}
	ExpectIntegerList     = Message{"must be a list of whole numbers from %v to %v", "须为一组 %v 到 %v 的整数"}
	ExpectAlternative     = Message{"%s, or %s", "%s，或 %s"}
	SettingWithConstraint = Message{`"%s" %s`, "%s %s"}
)

// SettingChoices holds each value of an enumerated setting, as it is written, with its meaning in
// Chinese.
var SettingChoices = []Message{
	{"auto", "自动"},
	{"tournament", "锦标赛"},
	{"roulette", "轮盘赌"},
	{"sus", "随机遍历抽样"},
	{"local", "局部选择"},
	{"truncation", "截断选择"},
	{"expected", "期望值法"},
	{"one_point", "单点交叉"},
	{"two_point", "两点交叉"},
	{"uniform", "均匀交叉"},
	{"order", "顺序交叉"},
	{"pmx", "部分映射交叉"},
	{"rank", "按排名"},
	{"proportional", "按比例"},
	{"standard", "标准化"},
	{"none", "不缩放"},
	{"relu", "线性整流"},
	{"logistic", "S 形"},
	{"tanh", "双曲正切"},
	{"step", "阶跃"},
	{"sign", "符号"},
	{"cross_entropy", "交叉熵"},
	{"squared", "平方误差"},
	{"adam", "自适应矩估计"},
	{"sgd", "随机梯度下降"},
	{"shuffled", "随机打乱"},
	{"written", "原有顺序"},
}
