package catalog

// Evaluation errors of the financial functions and rank. The argument is the fact in which one arose.
var (
	EvalInvalidRate        = Message{"%s needs the argument rate to be greater than -100%", "%s的参数 rate（利率）须大于 -100%"}
	EvalInvalidGuess       = Message{"%s needs the argument guess to be greater than -100%", "%s的参数 guess（估计值）须大于 -100%"}
	EvalInvalidPeriodCount = Message{"%s needs the argument nper to be a positive number of periods", "%s的参数 nper（期数）须为正数"}
	EvalInvalidPaymentType = Message{"%s needs the argument type to be 0 (end of period) or 1 (start)", "%s的参数 type 须为 0（期末）或 1（期初）"}
	EvalNoPeriodCount      = Message{"%s has no nper: at this rate, the argument pmt never takes pv to fv", "%s的期数无解：按此利率，参数 pmt 无法使 pv 达到 fv"}
	EvalNoRate             = Message{"%s has no rate that balances the arguments pmt, pv and fv; money paid out must be negative", "%s的利率无解：参数 pmt、pv 和 fv 无法平衡；支出须为负数"}
	EvalMultipleRates      = Message{"%s has several rates, and needs the argument guess to select one", "%s的利率有多个解，须用参数 guess 选定一个"}
	EvalNoIRR              = Message{"%s has no IRR: the net present value of the argument flows never crosses zero", "%s没有内部收益率：参数 flows（现金流量）的净现值不会穿过零点"}
	EvalMultipleIRRs       = Message{"%s has several IRRs for the argument flows, and needs a guess to select one", "%s的参数 flows（现金流量）有多个内部收益率，须用 guess 选定一个"}
	EvalTooManySignChanges = Message{"%s has too many sign changes in the argument flows to find every IRR", "%s的参数 flows（现金流量）变号次数过多，无法求出全部内部收益率"}
	EvalNotInList          = Message{"%s has no rank: the argument x is not in the list", "%s没有排名：参数 x 不在列表中"}
	EvalInvalidFraction    = Message{"%s needs the argument fraction of percentile to be from 0 to 1", "%s中 percentile 的参数 fraction 须在 0 至 1 之间"}
)
