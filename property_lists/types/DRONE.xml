<?xml version="1.0" encoding="UTF-8"?>
<!-- An explosive drone: its weapon has no range, so it rams. See docs/reference/types.md. -->
<PropertyList>
  <name>DRONE</name>
  <category>aircraft</category>
  <model>AI/Aircraft/cri-cri/Models/MC-15.ac</model>
  <model-origin>
    <forward-m>0.40</forward-m>
    <up-m>0.60</up-m>
  </model-origin>
  <length-m>3.88</length-m>
  <span-m>4.90</span-m>
  <nose-gear-forward-m>1.78</nose-gear-forward-m>
  <main-gear-forward-m>0.57</main-gear-forward-m>
  <gear-track-m>1.08</gear-track-m>
  <wing-tip> <forward-m>0.88</forward-m> <right-m>2.29</right-m> <up-m>0.51</up-m> </wing-tip>
  <tail-cone> <forward-m>-1.85</forward-m> <up-m>0.38</up-m> </tail-cone>
  <roof-m>1.08</roof-m> <belly-m>0.79</belly-m>
  <min-speed-kt>45</min-speed-kt>
  <approach-speed-kt>55</approach-speed-kt>
  <cruise-speed-kt>110</cruise-speed-kt>
  <max-speed-kt>200</max-speed-kt>
  <acceleration-mps2>3.0</acceleration-mps2>
  <deceleration-mps2>3.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>6000</descent-fpm>
  <ceiling-ft>15000</ceiling-ft>
  <max-bank-deg>70</max-bank-deg>
  <roll-deg-per-s>90</roll-deg-per-s>
  <endurance-h>4</endurance-h>
  <role>fighter</role>
  <hit-points>10</hit-points>
  <sight-range-m>8000</sight-range-m>
  <weapon-range-m>0</weapon-range-m>
  <weapon-damage>200</weapon-damage>
</PropertyList>
