package night_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Each game has an order of books and a second one, of these many cards.
const cardsInBooks, cardsInSecond = 36, 12

var simulatedOrders = [][2]string{
	{"--series 3 --games 2 --on 3 --batch 4 --first-serial 501", "--series 2 --rules uk"},
	{"--balls 75 --cards 12 --games 3 --on 4 --batch 3", "--balls 75 --cards 12 --data-only"},
	{"--balls 80 --cards 18 --games 2 --on 4 --batch 4", "--balls 80 --cards 12 --on 1"},
	{"--balls 30 --cards 18 --games 2 --batch 2", "--balls 30 --cards 12 --on 2"},
}

// A simulation plays random nights, and asks the code of "puzzle claim" about every card.
type simulation struct {
	*caller
	random *rand.Rand
	orders []*orders.Order
	// tamper plants a fault in the night that the winners are found for.
	tamper func(*night.Game)
	// played counts the prizes that were won, by their names.
	played map[string]int
}

func (s *simulation) plan() night.Plan {
	plan := night.Plan{Source: night.Typed}
	for _, order := range s.Orders[:1+s.random.IntN(2)] {
		sold := slices.DeleteFunc(options.Ranges{order.ForSale}.Numbers(), func(n int) bool { return n > order.ForSale.First && s.random.IntN(4) == 0 })
		plan.Sales = append(plan.Sales, night.PlannedSale{Order: order.Name, Page: 1 + s.random.IntN(order.Pages), Sold: options.RangesOf(sold).String()})
	}
	names := prize.Names(s.Balls)
	for range s.random.IntN(4) {
		if i := s.random.IntN(len(names) + 1); i < len(names) {
			plan.Prizes = append(plan.Prizes, night.Prize{Name: names[i]})
		} else {
			plan.Prizes = append(plan.Prizes, night.Prize{Name: "own", Drawing: s.drawing() + "\n" + s.drawing()})
		}
	}
	return plan
}

func (s *simulation) drawing() string {
	rows, columns := prize.Size(s.Balls)
	text := []byte(strings.Repeat(strings.Repeat(".", columns)+"\n", rows))
	text[s.random.IntN(columns)] = 'X'
	for range s.random.IntN(9) {
		text[s.random.IntN(rows)*(columns+1)+s.random.IntN(columns)] = 'X'
	}
	return string(text)
}

// playGame returns the first disagreement with the claims.
func (s *simulation) playGame() error {
	plan := s.plan()
	s.do(night.StartGame(plan))
	table := must(s.log.ReadTable(s.t.Context(), s.Night))(s.t)
	balls := s.random.Perm(int(s.Balls))
	for opened := 0; !s.Game().IsOver(); {
		calls := len(s.Game().Calls)
		standing := table.Standing(s.tampered())
		hasWinner := standing.InTime+standing.Late > 0
		// Asking after every ball would be slow, and a winner that was missed would show
		// later, by the call on which it won.
		if calls > 0 && (hasWinner || s.random.IntN(40) == 0) {
			if err := s.compare(plan, standing, opened); err != nil {
				return fmt.Errorf("%s, after %v: %w", s.Game().Prizes[s.Game().Stage()-1].Name, s.Game().Calls, err)
			}
		}
		switch {
		case hasWinner && (calls == len(balls) || s.random.IntN(4) > 0):
			s.award(standing)
			opened = calls
		case calls > opened+1 && s.random.IntN(20) == 0:
			s.do(night.Undo{})
			balls[calls-1], balls[len(balls)-1] = balls[len(balls)-1], balls[calls-1]
		default:
			s.call(balls[calls] + 1)
		}
	}
	return nil
}

func (s *simulation) tampered() *night.Night {
	if s.tamper == nil {
		return s.Night
	}
	n, game := *s.Night, *s.Game()
	s.tamper(&game)
	n.Games = []*night.Game{&game}
	return &n
}

func (s *simulation) award(standing *night.Standing) {
	var checks night.Award
	for _, winner := range standing.Winners(1, 3) {
		step := s.do(night.CheckCard{Card: strconv.Itoa(winner.Number), Order: winner.Order})
		if want := map[bool]night.Outcome{false: night.Valid, true: night.Late}[winner.Late]; step.Check.Outcome != want || step.Check.WonOn != winner.WonOn {
			s.t.Fatalf("%+v was checked as %+v", winner, step.Check)
		}
		checks = append(checks, step.Number)
	}
	s.played[fmt.Sprint(s.Balls, " ", s.Game().Prizes[s.Game().Stage()-1].Name)]++
	s.do(checks)
}

// compare takes the prize and the sales from the plan, and all else from claims.
func (s *simulation) compare(plan night.Plan, standing *night.Standing, opened int) error {
	game := s.Game()
	played := game.Prizes[game.Stage()-1]
	if len(plan.Prizes) > 0 {
		played = plan.Prizes[game.Stage()-1]
	}
	files := fstest.MapFS{"own": {Data: []byte(played.Drawing)}}
	called := strings.Trim(fmt.Sprint(kind.Numbers(game.Calls)), "[]")
	var winners []night.Winner
	oneAway, late, inPlay := 0, 0, 0
	for i, sale := range plan.Sales {
		sold := options.Union(must(options.ParseRanges(sale.Sold))(s.t)...)
		for card := range []int{cardsInBooks, cardsInSecond}[i] {
			v := must(kind.Judge(s.t.Context(), s.orders[i], files, kind.Claim{Card: strconv.Itoa(card + 1), Called: called, Pattern: &played.Name}))(s.t)
			if v.Game != sale.Page || !sold.Has(cmp.Or(v.Serial, v.Card)) {
				continue
			}
			if inPlay++; v.Won {
				isLate := !v.OnLastBall && v.Calls > opened
				winners = append(winners, night.Winner{Card: night.Card{Order: v.Order, Number: v.Card, Serial: v.Serial}, WonOn: v.Call, Late: isLate})
				late += map[bool]int{true: 1}[isLate]
			} else if v.ToGo == 1 {
				oneAway++
			}
		}
	}
	got := standing.Winners(1, 1000)
	isSame := len(got) == len(winners) && !slices.ContainsFunc(winners, func(w night.Winner) bool { return !slices.Contains(got, w) })
	if !isSame || standing.OneAway != oneAway || standing.Late != late || standing.InTime != len(winners)-late || game.Cards != inPlay {
		return fmt.Errorf("the night has %v and %d of %d one away, and claims have %v and %d of %d", got, standing.OneAway, game.Cards, winners, oneAway, inPlay)
	}
	return nil
}

func TestWinnersAgreeWithClaims(t *testing.T) {
	t.Parallel()
	nights := 100
	if testutil.Long() {
		nights = 1000
	}
	for i, args := range simulatedOrders {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			h := newHall(t)
			names := []jobs.Name{h.order(t, args[0]), h.order(t, args[1])}
			s := simulation{random: rand.New(rand.NewPCG(15, uint64(i))), orders: []*orders.Order{h.open(t, names[0]), h.open(t, names[1])}, played: map[string]int{}}
			for range nights / len(simulatedOrders) {
				clear(h.entries)
				s.caller = newCaller(t, h, "night", names...)
				for range 1 + s.random.IntN(2) {
					must(0, s.playGame())(t)
				}
			}
			if t.Log(s.played); len(s.played) != len(prize.Names(s.Balls))+1 {
				t.Errorf("only these prizes were played: %v", s.played)
			}

			s.caller = newCaller(t, h, "faulty", names...)
			s.tamper = func(g *night.Game) { g.Calls = append(bingo.Calls{}, g.Calls[:max(0, len(g.Calls)-1)]...) }
			if s.playGame() == nil {
				t.Error("winners that are a ball behind were not noticed")
			}
		})
	}
}
