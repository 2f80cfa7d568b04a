package wire

import (
	"github.com/stemma-nlp/stemma/morph"
	pb "github.com/stemma-nlp/stemma/proto/stemma/v1"
)

// EncodeInfo makes the response of MorphologyService.Info.
func EncodeInfo(infos []morph.PackInfo) *pb.InfoResponse {
	return &pb.InfoResponse{Packs: encodeAll(infos, func(m *pb.Pack, p *morph.PackInfo) {
		m.Language, m.Version, m.Components = p.Language, p.Version, p.Components
		for _, r := range p.Relations {
			m.Relations = append(m.Relations, string(r))
		}
		m.Credits = encodeAll(p.Credits, func(m *pb.Credit, c *morph.Credit) { m.Name, m.Licence, m.Url = c.Name, c.Licence, c.URL })
	})}
}

// DecodeInfo reverses EncodeInfo.
func DecodeInfo(r *pb.InfoResponse) []morph.PackInfo {
	return decodeAll(r.Packs, func(m *pb.Pack) morph.PackInfo {
		p := morph.PackInfo{Language: m.Language, Version: m.Version, Components: m.Components}
		for _, r := range m.Relations {
			p.Relations = append(p.Relations, morph.Relation(r))
		}
		p.Credits = decodeAll(m.Credits, func(m *pb.Credit) morph.Credit { return morph.Credit{Name: m.Name, Licence: m.Licence, URL: m.Url} })
		return p
	})
}
