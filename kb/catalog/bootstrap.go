package catalog

// The messages of the bootstrap.
var (
	BootstrapSummary      = Message{"Residual bootstrap: %s refits to resampled residuals, with seed %s", "残差自助法：对残差重抽样后重新拟合 %s 次，随机种子为 %s"}
	DescribeReplicates    = Message{"The number of resampled data sets to fit", "重抽样并重新拟合的次数"}
	DescribeBootstrapSeed = Message{"The seed of the resampling", "重抽样的随机种子"}
)
