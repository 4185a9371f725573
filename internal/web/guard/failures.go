package guard

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// An address may give failureBurst wrong passwords at once, and then one in each failurePause.
	failureBurst = 10
	failurePause = 10 * time.Second
	// Past maxAddresses, further ones share one allowance.
	maxAddresses = 10_000
)

// failures limits the wrong passwords of each address. The zero value has seen none.
type failures struct {
	mu        sync.Mutex
	byNetwork map[netip.Prefix]*rate.Limiter
}

// attempt counts a wrong password, and reports whether the address was allowed a try at
// all. A right one is refused too, or the refusal would not slow guessing.
func (f *failures) attempt(remoteAddress string, isRight bool) (allowed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	network := networkOf(remoteAddress)
	if f.byNetwork[network] == nil && len(f.byNetwork) >= maxAddresses {
		maps.DeleteFunc(f.byNetwork, func(_ netip.Prefix, l *rate.Limiter) bool { return l.Tokens() >= failureBurst })
		if len(f.byNetwork) >= maxAddresses {
			network = netip.Prefix{}
		}
	}
	limiter := f.byNetwork[network]
	if isRight {
		return limiter == nil || limiter.Tokens() >= 1
	}
	if limiter == nil {
		if limiter = rate.NewLimiter(rate.Every(failurePause), failureBurst); f.byNetwork == nil {
			f.byNetwork = map[netip.Prefix]*rate.Limiter{}
		}
		f.byNetwork[network] = limiter
	}
	return limiter.Allow()
}

// networkOf takes a whole /64 as one IPv6 client, since one machine can use all of it.
func networkOf(remoteAddress string) netip.Prefix {
	client, _ := netip.ParseAddrPort(remoteAddress) // All that are invalid share the zero prefix.
	address := client.Addr().Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}
