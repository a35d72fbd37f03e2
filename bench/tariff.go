package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A tariff is a simulated price table on four inputs: two choices and two ranges.
type tariff struct {
	regionCount int
	rows        []tariffRow
}

type tariffRow struct{ region, product, weight, distance, price int }

type tariffEnv struct {
	Region, Product  string
	Weight, Distance int
}

var tariffColumns = []string{"region", "product", "weight", "distance"}

// Products per region, bands per range, and the width of each band.
const (
	productCount                       = 4
	bandCount                          = 5
	weightBandWidth, distanceBandWidth = 20, 300
)

func newTariff(rng *rand.Rand, rowCount int) tariff {
	t := tariff{regionCount: rowCount / (productCount * bandCount * bandCount)}
	for i := range rowCount {
		t.rows = append(t.rows, tariffRow{i / (productCount * bandCount * bandCount), i / (bandCount * bandCount) % productCount, i / bandCount % bandCount * weightBandWidth, i % bandCount * distanceBandWidth, 1 + rng.IntN(5000)})
	}
	rng.Shuffle(rowCount, func(i, j int) { t.rows[i], t.rows[j] = t.rows[j], t.rows[i] })
	return t
}

func (t tariff) generateInput(rng *rand.Rand) *tariffEnv {
	return &tariffEnv{fmt.Sprint("r", rng.IntN(t.regionCount)), fmt.Sprint("p", rng.IntN(productCount)), rng.IntN(bandCount * weightBandWidth), rng.IntN(bandCount * distanceBandWidth)}
}

// formatRows concatenates the rows, each formatted with these arguments: region, product, the two
// weight bounds, the two distance bounds, price and row index.
func (t tariff) formatRows(format string) string {
	var b strings.Builder
	for i, row := range t.rows {
		fmt.Fprintf(&b, format, row.region, row.product, row.weight, row.weight+weightBandWidth, row.distance, row.distance+distanceBandWidth, row.price, i)
	}
	return b.String()
}

func (t tariff) formatFacts() string {
	formatChoices := func(prefix string, n int) string {
		names := make([]string, n)
		for i := range names {
			names[i] = fmt.Sprintf(`"%s%d"`, prefix, i)
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf(`goals = ["price"]
[facts]
region = { ask = "Region?", choices = [%s] }
product = { ask = "Product?", choices = [%s] }
weight = { ask = "Weight?", type = "integer", min = 0, max = %d }
distance = { ask = "Distance?", type = "integer", min = 0, max = %d }
price.type = "number"
`, formatChoices("r", t.regionCount), formatChoices("p", productCount), bandCount*weightBandWidth-1, bandCount*distanceBandWidth-1)
}

func (t tariff) formatTOML() string {
	return t.formatFacts() + "[tables.tariff]\nthen = [\"price\"]\nrows = '''\n| region | product | weight | distance | price |\n" +
		t.formatRows("| r%[1]d | p%[2]d | [%[3]d..%[4]d) | [%[5]d..%[6]d) | %[7]d |\n") + "'''\n"
}

func (t tariff) formatRules() string {
	return t.formatFacts() + t.formatRows("[rules.r%[8]d]\nif = \"region = 'r%[1]d' and product = 'p%[2]d' and %[3]d <= weight < %[4]d and %[5]d <= distance < %[6]d\"\n"+
		"then = { price = %[7]d }\nbecause = \"Row %[8]d of the tariff.\"\n")
}

func (t tariff) formatExpr() string {
	return t.formatRows(`Region == "r%[1]d" && Product == "p%[2]d" && Weight >= %[3]d && Weight < %[4]d && Distance >= %[5]d && Distance < %[6]d ? %[7]d : `) + "0"
}

func (t tariff) formatCLIPS() string {
	return "(deftemplate case (slot region) (slot product) (slot weight) (slot distance))\n" +
		t.formatRows("(defrule r%[8]d ?c <- (case (region r%[1]d) (product p%[2]d) (weight ?w&:(>= ?w %[3]d)&:(< ?w %[4]d)) (distance ?d&:(>= ?d %[5]d)&:(< ?d %[6]d)))"+
			" => (bind ?*sum* (+ ?*sum* %[7]d)) (retract ?c))\n")
}
