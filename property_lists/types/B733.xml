<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 737-300. See docs/reference/types.md. -->
<PropertyList>
  <name>B733</name>
  <also>B734</also>
  <model>AI/Aircraft/733/733-AirBaltic.xml</model>
  <model-origin>
    <forward-m>0.26</forward-m>
    <up-m>0.04</up-m>
  </model-origin>
  <length-m>33.34</length-m>
  <span-m>28.37</span-m>
  <nose-gear-forward-m>12.68</nose-gear-forward-m>
  <main-gear-forward-m>0.24</main-gear-forward-m>
  <gear-track-m>5.38</gear-track-m>
  <door>
    <forward-m>11.67</forward-m>
    <right-m>-1.62</right-m>
    <up-m>2.70</up-m>
  </door>
  <wing-tip> <forward-m>-2.24</forward-m> <right-m>14.19</right-m> <up-m>3.23</up-m> </wing-tip>
  <tail-cone> <forward-m>-15.42</forward-m> <up-m>4.44</up-m> </tail-cone>
  <roof-m>5.12</roof-m> <belly-m>1.23</belly-m>
  <min-speed-kt>122</min-speed-kt>
  <approach-speed-kt>135</approach-speed-kt>
  <cruise-speed-kt>429</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>37000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2310</cruise-climb-fpm>
  <cruise-altitude-ft>37000</cruise-altitude-ft>
  <endurance-h>5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>130</hit-points>
</PropertyList>
