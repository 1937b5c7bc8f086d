<?xml version="1.0" encoding="UTF-8"?>
<!-- McDonnell Douglas MD-80. See docs/reference/types.md. -->
<PropertyList>
  <name>MD82</name>
  <also>MD83</also> <also>MD88</also>
  <model>AI/Aircraft/MD80/MD80-Delta.xml</model>
  <model-origin>
    <forward-m>-0.22</forward-m>
    <right-m>0.18</right-m>
    <up-m>-0.15</up-m>
  </model-origin>
  <length-m>46.76</length-m>
  <span-m>32.11</span-m>
  <nose-gear-forward-m>21.09</nose-gear-forward-m>
  <main-gear-forward-m>-2.73</main-gear-forward-m>
  <gear-track-m>6.24</gear-track-m>
  <door>
    <forward-m>18.61</forward-m>
    <right-m>-1.55</right-m>
    <up-m>2.36</up-m>
  </door>
  <wing-tip> <forward-m>-5.25</forward-m> <right-m>15.97</right-m> <up-m>2.67</up-m> </wing-tip>
  <tail-cone> <forward-m>-10.60</forward-m> <up-m>1.14</up-m> </tail-cone>
  <roof-m>1.62</roof-m> <belly-m>1.10</belly-m>
  <min-speed-kt>125</min-speed-kt>
  <approach-speed-kt>137</approach-speed-kt>
  <cruise-speed-kt>438</cruise-speed-kt>
  <max-speed-kt>465</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>37000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2310</cruise-climb-fpm>
  <cruise-altitude-ft>37000</cruise-altitude-ft>
  <endurance-h>4.5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>190</hit-points>
</PropertyList>
