package consult_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"idss/consult"
)

// refundFiles stands for os.DirFS or an embed.FS.
var refundFiles = fstest.MapFS{"refund.toml": {Data: []byte(`
goals = ["refund"]

[facts.days]
ask = "How many days ago was it bought?"
type = "number"
min = 0

[facts.price]
ask = "What was the price?"
type = "number"
min = 0

[facts.refund]
formula = "if days <= 30 then price * 90% else 0"
`)}}

func ExampleBase_Decide() {
	base, err := consult.Load(refundFiles, "refund.toml", consult.English)
	if err != nil {
		log.Fatal(err)
	}
	for _, answers := range []string{`{"days": 12, "price": 19.90}`, `{"days": 45}`, `{"days": 12}`} {
		decision, err := base.Decide(context.Background(), []byte(answers))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(decision.IsDecided, string(decision.Goals[0].Value), decision.Missing)
	}
	// Output:
	// true 17.91 []
	// true 0 []
	// false null [price]
}

func ExampleSession() {
	base, err := consult.Load(refundFiles, "refund.toml", consult.English)
	if err != nil {
		log.Fatal(err)
	}
	replies := map[string]string{"days": "12", "price": "200"}
	session := base.NewSession()
	for {
		question, err := session.NextQuestion(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		if question == nil {
			break
		}
		fmt.Println(question.Text, replies[question.Path])
		if err := session.Answer(replies[question.Path]); err != nil {
			log.Fatal(err)
		}
	}
	explanation, err := session.Explain("refund")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(explanation)
	// Output:
	// How many days ago was it bought? 12
	// What was the price? 200
	// refund is 180 = 200 × 90%, as days 12 ≤ 30
	// │ = price × 90%
	// │ refund.toml:14
	// ├─ days is 12, as answered
	// └─ price is 200, as answered
}
