<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 757-200. See docs/reference/types.md. -->
<PropertyList>
  <name>B752</name>
  <model>AI/Aircraft/757/757-200-IcelandAir.xml</model>
  <model-origin>
    <forward-m>0.12</forward-m>
    <up-m>0.05</up-m>
  </model-origin>
  <length-m>47.23</length-m>
  <span-m>39.96</span-m>
  <nose-gear-forward-m>17.79</nose-gear-forward-m>
  <main-gear-forward-m>0.10</main-gear-forward-m>
  <gear-track-m>6.68</gear-track-m>
  <door>
    <forward-m>18.54</forward-m>
    <right-m>-1.71</right-m>
    <up-m>3.57</up-m>
  </door>
  <wing-tip> <forward-m>-3.75</forward-m> <right-m>19.21</right-m> <up-m>4.34</up-m> </wing-tip>
  <tail-cone> <forward-m>-23.39</forward-m> <up-m>4.62</up-m> </tail-cone>
  <roof-m>6.10</roof-m> <belly-m>2.00</belly-m>
  <min-speed-kt>122</min-speed-kt>
  <approach-speed-kt>135</approach-speed-kt>
  <cruise-speed-kt>461</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>1.1</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>42000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.3</runway-acceleration-mps2>
  <indicated-speed-kt>301</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36600</cruise-altitude-ft>
  <endurance-h>8.5</endurance-h>
  <gear-below-kt>170</gear-below-kt>
  <hit-points>190</hit-points>
</PropertyList>
