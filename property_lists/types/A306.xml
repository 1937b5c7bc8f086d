<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A300-600. See docs/reference/types.md. -->
<PropertyList>
  <name>A306</name>
  <also>A30B</also>
  <model>AI/Aircraft/A300/AB6-IranAir.xml</model>
  <model-origin>
    <forward-m>1.57</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>53.67</length-m>
  <span-m>44.68</span-m>
  <nose-gear-forward-m>20.15</nose-gear-forward-m>
  <main-gear-forward-m>1.56</main-gear-forward-m>
  <gear-track-m>9.60</gear-track-m>
  <door>
    <forward-m>21.08</forward-m>
    <right-m>-2.41</right-m>
    <up-m>4.42</up-m>
  </door>
  <more-door>
    <forward-m>13.79</forward-m>
    <right-m>-2.79</right-m>
    <up-m>4.56</up-m>
  </more-door>
  <inlet>
    <forward-m>11.29</forward-m>
    <right-m>-9.43</right-m>
    <up-m>3.94</up-m>
  </inlet>
  <wing-tip> <forward-m>-2.72</forward-m> <right-m>22.16</right-m> <up-m>5.97</up-m> </wing-tip>
  <tail-cone> <forward-m>-26.27</forward-m> <up-m>7.56</up-m> </tail-cone>
  <roof-m>7.83</roof-m> <belly-m>2.31</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>459</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>7</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>295</indicated-speed-kt>
  <cruise-climb-fpm>1570</cruise-climb-fpm>
  <cruise-altitude-ft>38300</cruise-altitude-ft>
  <endurance-h>12</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>210</hit-points>
</PropertyList>
