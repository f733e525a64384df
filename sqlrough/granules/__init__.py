"""How many rows of each class lie in each granule, and what follows from that."""

from sqlrough.granules.cases import Batch, Cases, Counts, common, split, word_masks
from sqlrough.granules.codebook import WORD_BITS, Attribute, Codebook, Part
from sqlrough.granules.encoding import Encoded, Encoder, encode
from sqlrough.granules.planner import Plan, Planner
from sqlrough.granules.profiles import Sides
from sqlrough.granules.regions import GranuleCounter, Granules, Summary
