# policy.toml, for OPA.
package policy

band := "A" if input.score >= 750
else := "B" if input.score >= 680
else := "C" if input.score >= 600
else := "D"

rates := {"A": [0.045, 0.055], "B": [0.065, 0.075], "C": [0.095, 0.115], "D": [0.15, 0.15]}

rate := rates[band][0] if input.months <= 36
else := rates[band][1]

limit := 80000 if {
	input.employment == "salaried"
	input.purpose == "home"
} else := 50000 if {
	input.employment == "salaried"
} else := 45000 if {
	input.employment == "self_employed"
	input.purpose in {"home", "car"}
} else := 30000 if {
	input.employment == "self_employed"
} else := 20000 if {
	input.employment == "retired"
} else := 5000

payment := round(((input.amount * (1 + ((rate * input.months) / 12))) / input.months) * 100) / 100

burden := (input.debts + payment) / input.income

cover := input.assets / input.amount

is_declined if input.age < 18

is_declined if {
	input.defaulted
	band == "D"
}

is_declined if burden > 0.6

is_declined if {
	input.employment == "none"
	cover < 1
}

is_referred if input.amount > limit

is_referred if {
	burden > 0.4
	cover < 0.5
}

is_referred if input.defaulted

is_referred if input.age + (input.months / 12) > 75

decision := "decline" if is_declined
else := "refer" if is_referred
else := "approve"

result := {"decision": decision, "payment": payment}
